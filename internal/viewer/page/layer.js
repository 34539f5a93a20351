// A Layer is a WebGL canvas that draws dots, hairlines and faces between dots, and strokes.

// Floats in a dot (place, size, colour) and in a stroke (a place, then a dot).
export const dotLength = 5;
export const strokeLength = 8;

const vertexHead = `#version 300 es
  uniform vec3 centre, right, down;
  uniform vec2 halfSize;
  uniform float scale, density;
  layout(location = 0) in vec4 placeAndSize;
  layout(location = 1) in vec4 color;
  out vec4 ink;
  out float reach;
  vec2 pixelOf(vec3 place) { return scale * vec2(dot(place - centre, right), -dot(place - centre, down)); }`;

const fragmentHead = `#version 300 es
  precision highp float;
  in vec4 ink;
  in float reach;
  out vec4 result;`;

const shaders = {
  dots: [
    `uniform float radius, opacity;
    void main() {
      float size = placeAndSize.w > 0.0 ? max(placeAndSize.w * scale, min(radius, 1.2)) : radius;
      reach = size * density + 0.5;
      ink = vec4(color.rgb, opacity);
      gl_PointSize = 2.0 * reach;
      gl_Position = vec4(pixelOf(placeAndSize.xyz) / halfSize, 0, 1);
    }`,
    `void main() {
      float inside = reach * (1.0 - 2.0 * length(gl_PointCoord - 0.5));
      float rim = reach > 3.0 ? clamp(inside - 0.6, 0.25, 1.0) : 1.0;
      result = vec4(ink.rgb * rim, 1) * ink.a * clamp(inside, 0.0, 1.0);
    }`,
  ],
  hairlines: [
    `uniform float opacity;
    void main() {
      ink = color * opacity;
      reach = 0.0;
      gl_Position = vec4(pixelOf(placeAndSize.xyz) / halfSize, 0, 1);
    }`,
    `void main() { result = ink; }`,
  ],
  // Each stroke is six vertices that fetch it from a texture. Instancing would
  // be shorter, but is very slow where WebGL runs in software.
  strokes: [
    `uniform highp usampler2D strokes;
    out float across;
    const vec2 corners[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(0, 1), vec2(0, 1), vec2(1, -1), vec2(1, 1));
    uvec4 texel(int i) { int width = textureSize(strokes, 0).x; return texelFetch(strokes, ivec2(i % width, i / width), 0); }
    void main() {
      uvec4 first = texel(gl_VertexID / 6 * 2), second = texel(gl_VertexID / 6 * 2 + 1);
      vec2 from = pixelOf(uintBitsToFloat(first.xyz)), to = pixelOf(uintBitsToFloat(uvec3(first.w, second.xy)));
      vec2 corner = corners[gl_VertexID % 6], heading = (to - from) / max(distance(from, to), 1e-6);
      reach = uintBitsToFloat(second.z) * density / 2.0 + 0.5;
      across = corner.y * reach;
      ink = vec4(uvec4(second.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
      gl_Position = vec4((mix(from, to, corner.x) + vec2(-heading.y, heading.x) * across / density) / halfSize, 0, 1);
    }`,
    `in float across;
    void main() { result = vec4(ink.rgb, 1) * ink.a * clamp(reach - abs(across), 0.0, 1.0); }`,
  ],
};

const textureWidth = 2048;

export class Layer {
  #gl;
  #programs;
  #camera;
  #uploads; // by slot: the array last given, and its copy on the graphics card

  constructor(canvas, camera, redraw) {
    this.#camera = camera;
    this.#gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!this.#gl) throw new Error("This browser has no WebGL 2: turn it on, or use throng render.");
    this.#setUp();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#setUp();
      redraw();
    });
  }

  #setUp() {
    const gl = this.#gl;
    this.#uploads = {};
    this.#programs = Object.fromEntries(Object.entries(shaders).map(([name, sources]) => [name, link(gl, sources)]));
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  clear() {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  // dots draws those without a size of their own at a radius in pixels.
  dots(slot, dots, radius, opacity) {
    this.#use("dots", { radius, opacity });
    this.#bindDots(slot, dots);
    this.#gl.drawArrays(this.#gl.POINTS, 0, dots.length / dotLength);
  }

  hairlines(slot, dots, pairs, opacity) {
    const gl = this.#gl;
    this.#use("hairlines", { opacity });
    this.#bindDots(slot, dots);
    this.#bind(gl.ELEMENT_ARRAY_BUFFER, "pairs", pairs);
    gl.drawElements(gl.LINES, pairs.length, gl.UNSIGNED_INT, 0);
  }

  // faces fills a triangle for each three dots.
  faces(slot, dots) {
    this.#use("hairlines", { opacity: 1 });
    this.#bindDots(slot, dots);
    this.#gl.drawArrays(this.#gl.TRIANGLES, 0, dots.length / dotLength);
  }

  strokes(strokes) {
    if (strokes.length === 0) return;
    const gl = this.#gl;
    const upload = (this.#uploads.strokes ??= { texture: gl.createTexture() });
    gl.bindTexture(gl.TEXTURE_2D, upload.texture);
    if (upload.array !== strokes) {
      const rows = Math.ceil(strokes.length / 4 / textureWidth);
      const texels = new Uint32Array(4 * textureWidth * rows);
      texels.set(new Uint32Array(strokes.buffer, strokes.byteOffset, strokes.length));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, textureWidth, rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      upload.array = strokes;
    }
    this.#use("strokes");
    [0, 1].forEach((location) => gl.disableVertexAttribArray(location));
    gl.drawArrays(gl.TRIANGLES, 0, (6 * strokes.length) / strokeLength);
  }

  #use(name, own = {}) {
    const [gl, program] = [this.#gl, this.#programs[name]];
    const { centre, right, down, scale, width, height } = this.#camera;
    const shared = { centre, right, down, scale, halfSize: [width / 2, height / 2], density: gl.drawingBufferWidth / width };
    gl.useProgram(program);
    for (const [uniform, value] of Object.entries({ ...shared, ...own })) {
      const values = [value].flat();
      gl[`uniform${values.length}fv`](gl.getUniformLocation(program, uniform), values);
    }
  }

  #bindDots(slot, dots) {
    const gl = this.#gl;
    this.#bind(gl.ARRAY_BUFFER, slot, dots);
    [0, 1].forEach((location) => gl.enableVertexAttribArray(location));
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 4 * dotLength, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, 4 * dotLength, 16);
  }

  #bind(target, slot, array) {
    const gl = this.#gl;
    const upload = (this.#uploads[slot] ??= { buffer: gl.createBuffer() });
    gl.bindBuffer(target, upload.buffer);
    if (upload.array !== array) gl.bufferData(target, array, gl.DYNAMIC_DRAW);
    upload.array = array;
  }
}

function link(gl, [vertex, fragment]) {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertexHead + vertex], [gl.FRAGMENT_SHADER, fragmentHead + fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL refused a shader: ${gl.getProgramInfoLog(program)}`);
  return program;
}
