// Joins the parts, and asks for each frame once the last is drawn.

import { clamp } from "./camera.js";
import { Controls, fetchFrame } from "./link.js";
import { Panel, byId } from "./panel.js";
import { followPointer } from "./pointer.js";
import { Stage } from "./stage.js";

const [fewestParticles, mostParticles] = [20_000, 250_000];
const retryMs = 1000;

// Pace measures the frame rate, and thins the particles while drawing is slow.
class Pace {
  particles = 100_000;
  perSecond = 0;
  #since = performance.now();
  #frames = 0;
  #drawingMs = 0;

  drew(drawingMs) {
    this.#frames++;
    this.#drawingMs += drawingMs;
    const elapsed = performance.now() - this.#since;
    if (elapsed < 1000) return;
    const meanMs = this.#drawingMs / this.#frames;
    if (this.#frames > 1 && (meanMs < 20 || meanMs > 45)) {
      this.particles = Math.round(clamp(this.particles * (meanMs < 20 ? 1.5 : 0.6), fewestParticles, mostParticles));
    }
    this.perSecond = (1000 * this.#frames) / elapsed;
    [this.#since, this.#frames, this.#drawingMs] = [performance.now(), 0, 0];
  }
}

function bindViewButtons(stage) {
  byId("fit").onclick = () => stage.fit();
  byId("top").onclick = () => {
    stage.camera.look(0, 0);
    stage.fit();
  };
}

function bindKeys() {
  const buttons = { " ": "play", ".": "step", r: "restart", f: "fit", t: "top" };
  addEventListener("keydown", (event) => {
    const typed = event.target.type === "number" || (event.key === " " && event.target.matches("button, input"));
    if (typed || event.ctrlKey || event.metaKey || event.altKey || !buttons[event.key]) return;
    event.preventDefault();
    byId(buttons[event.key]).click();
  });
}

async function run() {
  const stage = new Stage(byId("stage"));
  const controls = new Controls((refusal) => panel.answered(refusal));
  const panel = new Panel(controls);
  const pace = new Pace();
  followPointer(byId("marks"), stage, controls);
  bindViewButtons(stage);
  bindKeys();

  let [seen, ground] = [0, 0];
  for (;;) {
    const frame = await fetchFrame({ seen, ground, particles: pace.particles }).catch(() => null);
    if (!frame) {
      byId("error").textContent = "The viewer has stopped. Run throng view again to go on.";
      [seen, ground] = [0, 0];
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      continue;
    }
    [seen, ground] = [frame.version, frame.ground?.version ?? ground];
    const began = performance.now();
    panel.show(frame, pace.perSecond);
    await stage.show(frame);
    pace.drew(performance.now() - began);
  }
}

run().catch((error) => (byId("error").textContent = error.message));
