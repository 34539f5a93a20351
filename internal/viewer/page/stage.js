// The Stage stacks three canvases. The ground, which may have millions of
// edges, is drawn again only when it or the camera changes.

import { Camera, along, clamp, dot } from "./camera.js";
import { Layer, dotLength, strokeLength } from "./layer.js";
import { drawMarks } from "./marks.js";

const grabReach = 14; // pixels

export class Stage {
  camera = new Camera();
  frame = null; // the latest
  scenery = null; // the latest frame that had the ground
  held = null; // the target being dragged, which is drawn where the pointer has it

  #canvases;
  #ground;
  #crowd;
  #groundIsStale = true;
  #drawnMarks = "";
  #nextDraw = null;

  constructor(element) {
    this.#canvases = [...element.querySelectorAll("canvas")];
    [this.#ground, this.#crowd] = this.#canvases.slice(0, 2).map((canvas) => new Layer(canvas, this.camera, () => this.redrawAll()));
    this.#resize(element);
    new ResizeObserver(() => this.#resize(element)).observe(element);
  }

  #resize({ clientWidth, clientHeight }) {
    Object.assign(this.camera, { width: Math.max(clientWidth, 1), height: Math.max(clientHeight, 1) });
    for (const canvas of this.#canvases) {
      canvas.width = Math.round(this.camera.width * devicePixelRatio);
      canvas.height = Math.round(this.camera.height * devicePixelRatio);
    }
    if (!this.camera.moved) this.fit();
    this.redrawAll();
  }

  // forget makes the next frame the first, for another viewer on the same port.
  forget() {
    this.frame = this.scenery = null;
  }

  // show resolves once the frame is drawn.
  show(frame) {
    const first = !this.scenery;
    this.frame = frame;
    if (frame.ground) [this.scenery, this.#groundIsStale] = [frame, true];
    if (first) {
      this.camera.look(frame.ground.turn, frame.ground.tilt);
      this.fit();
    }
    return this.redraw();
  }

  fit() {
    if (!this.frame) return;
    const { frame, scenery } = this;
    this.camera.fit((visit) => {
      for (const dots of [scenery.waypoints, frame.particles, frame.stuck]) eachPlace(dots, 0, dotLength, visit);
      for (const strokes of [scenery.walls, frame.strokes]) [0, 3].forEach((end) => eachPlace(strokes, end, strokeLength, visit));
      frame.targets.forEach((target) => visit(target.at));
    });
    this.redrawAll();
  }

  targetAt(x, y) {
    return nearest(this.camera, x, y, (visit) => this.frame?.targets.forEach((target) => visit(target.at, target)))?.owner;
  }

  // particleAt returns the id of the particle drawn nearest a pixel, if any is within reach.
  particleAt(x, y) {
    if (!this.frame) return undefined;
    const { particles, stuck, ids } = this.frame;
    const discReach = (particles[3] ?? stuck[3] ?? 0) * this.camera.scale;
    let index = 0;
    const found = nearest(this.camera, x, y, (visit) => {
      for (const dots of [particles, stuck]) eachPlace(dots, 0, dotLength, (place) => visit(place, index++));
    }, Math.max(grabReach, discReach));
    return found ? Number(new DataView(ids.buffer, ids.byteOffset).getBigUint64(8 * found.owner, true)) : undefined;
  }

  // placeAt returns where a dragged point belongs under a pixel: as high as the
  // waypoint there, if there is one, so that a target follows hills.
  placeAt(point, x, y) {
    const under = nearest(this.camera, x, y, (visit) => eachPlace(this.scenery.waypoints, 0, dotLength, visit));
    return this.camera.slide(under?.place ?? point, x, y);
  }

  toWorld([east, north, height]) {
    const { origin, yUp } = this.scenery.ground;
    return along(origin, yUp ? [east, height, -north] : [east, north, height], 1);
  }

  redrawAll() {
    this.#groundIsStale = true;
    this.redraw();
  }

  redraw() {
    return (this.#nextDraw ??= new Promise(requestAnimationFrame).then(() => {
      this.#nextDraw = null;
      if (!this.frame) return;
      const { targets, labels, standings, picked } = this.frame;
      const marks = JSON.stringify([targets, labels, standings, picked, this.held]);
      if (this.#groundIsStale || marks !== this.#drawnMarks) drawMarks(this.#canvases[2], this);
      if (this.#groundIsStale) this.#drawGround();
      this.#drawnMarks = marks;
      this.#drawCrowd();
    }));
  }

  #drawGround() {
    const { waypoints, edges, faces, walls, ground } = this.scenery;
    const room = this.camera.scale * ground.spacing || 12;
    this.#groundIsStale = false;
    this.#ground.clear();
    this.#ground.faces("faces", faces);
    if (!ground.facesOnly) this.#drawGraph(waypoints, edges, room);
    this.#ground.strokes(walls);
  }

  #drawGraph(waypoints, edges, room) {
    if (room < 4) {
      // Edges this short would show only as moiré, so the waypoints merge into an area.
      this.#ground.dots("waypoints", waypoints, Math.max(0.6 * room, 0.7), 0.45);
    } else {
      this.#ground.hairlines("waypoints", waypoints, edges, clamp(room / 16, 0.55, 0.9));
      this.#ground.dots("waypoints", waypoints, clamp(room / 9, 0.8, 3.2), 1);
    }
  }

  #drawCrowd() {
    const { particles, stuck, strokes } = this.frame;
    const count = (particles.length + stuck.length) / dotLength;
    const onScreen = count / Math.max(this.camera.magnification ** 2, 1);
    const radius = clamp(14 / onScreen ** 0.27, 0.8, 4.5);
    const dense = onScreen > 15000; // then they would hide the paths
    this.#crowd.clear();
    if (!dense) this.#crowd.strokes(strokes);
    this.#crowd.dots("particles", particles, radius, clamp(30000 / onScreen, 0.3, 1));
    if (dense) this.#crowd.strokes(strokes);
    this.#crowd.dots("stuck", stuck, Math.max(radius, clamp(3000 / (stuck.length / dotLength), 1, 6)), 1);
  }
}

// eachPlace visits the places in an array through one reused point.
function eachPlace(array, first, stride, visit) {
  const place = [0, 0, 0];
  for (let i = first; i < array.length; i += stride) {
    place[0] = array[i];
    place[1] = array[i + 1];
    place[2] = array[i + 2];
    visit(place);
  }
}

// nearest returns the visited place nearest a pixel, if any is within reach.
function nearest(camera, x, y, each, reach = grabReach) {
  const [originX, originY] = camera.project([0, 0, 0]);
  const { right, down, scale } = camera;
  let [best, least] = [null, reach ** 2];
  each((place, owner) => {
    const miss = (originX + scale * dot(place, right) - x) ** 2 + (originY + scale * dot(place, down) - y) ** 2;
    if (miss < least) [best, least] = [{ place: [...place], owner }, miss];
  });
  return best;
}
