// A parallel projection of points that are [east, north, height] to CSS pixels.

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const along = (from, direction, distance) => from.map((v, i) => v + direction[i] * distance);
export const clamp = (v, lo, hi) => Math.min(Math.max(v, lo), hi);

const radians = Math.PI / 180;

// Beyond this tilt the ground is too nearly edge-on to drag along.
const steepestGroundDrag = 75;

export class Camera {
  centre = [0, 0, 0];
  scale = 1; // pixels in a world unit
  width = 1;
  height = 1;
  moved = false; // since the last fit
  #fittedScale = 1;

  constructor() {
    this.look(0, 0);
  }

  get magnification() {
    return this.scale / this.#fittedScale;
  }

  look(turn, tilt) {
    this.moved = true;
    this.turn = turn;
    this.tilt = clamp(tilt, 0, 90);
    const [sin, cos] = [Math.sin(turn * radians), Math.cos(turn * radians)];
    const level = Math.cos(this.tilt * radians);
    this.right = [cos, -sin, 0];
    this.down = [-sin * level, -cos * level, -Math.sin(this.tilt * radians)];
  }

  project(point) {
    const offset = along(point, this.centre, -1);
    return [this.width / 2 + this.scale * dot(offset, this.right), this.height / 2 + this.scale * dot(offset, this.down)];
  }

  pan(dx, dy) {
    this.moved = true;
    this.centre = along(along(this.centre, this.right, -dx / this.scale), this.down, -dy / this.scale);
  }

  // zoom keeps what is under a pixel in place.
  zoom(factor, x, y) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.scale = clamp(this.scale * factor, this.#fittedScale / 50, this.#fittedScale * 5000);
    this.pan(dx, dy);
  }

  // fit shows every point that eachPoint visits.
  fit(eachPoint) {
    const [r, d] = [this.right, this.down];
    const axes = [r, d, [r[1] * d[2], -r[0] * d[2], r[0] * d[1] - r[1] * d[0]]];
    const lo = [Infinity, Infinity, Infinity];
    const hi = [-Infinity, -Infinity, -Infinity];
    eachPoint((point) => {
      for (let i = 0; i < 3; i++) {
        const v = dot(point, axes[i]);
        lo[i] = Math.min(lo[i], v);
        hi[i] = Math.max(hi[i], v);
      }
    });
    this.centre = axes.reduce((sum, axis, i) => along(sum, axis, (lo[i] + hi[i]) / 2), [0, 0, 0]);
    const unitsPerPixel = Math.max((hi[0] - lo[0]) / this.width, (hi[1] - lo[1]) / this.height);
    this.scale = this.#fittedScale = unitsPerPixel > 0 ? 0.88 / unitsPerPixel : 20;
    this.moved = false;
  }

  // slide returns a point moved to under a pixel, at the same height if the view allows.
  slide(point, x, y) {
    const [atX, atY] = this.project(point);
    const towards = this.tilt > steepestGroundDrag ? this.down : [this.down[0], this.down[1], 0];
    const sideways = along(point, this.right, (x - atX) / this.scale);
    return along(sideways, towards, (y - atY) / this.scale / dot(towards, this.down));
  }
}
