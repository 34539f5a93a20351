// Joins the parts, and asks for each frame once the last is drawn.

import { clamp } from "./camera.js";
import { Controls, fetchFrame } from "./link.js";
import { Panel, byId } from "./panel.js";
import { followPointer } from "./pointer.js";
import { Stage } from "./stage.js";

const [fewestParticles, mostParticles] = [20_000, 250_000];
const [quickMs, slowMs] = [22, 40]; // to draw a frame
const retryMs = 1000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Pace measures the frame rate, and thins the particles while drawing is slow.
class Pace {
  particles = 60_000;
  perSecond = 0;
  #since = performance.now();
  #drawingMs = [];

  drew(ms) {
    const frames = this.#drawingMs.push(ms);
    const elapsed = performance.now() - this.#since;
    if (elapsed < 500 || frames < 3) return;
    const median = this.#drawingMs.sort((a, b) => a - b)[frames >> 1];
    if (median < quickMs) this.particles *= 1.5;
    if (median > slowMs) this.particles *= quickMs / median;
    this.particles = Math.round(clamp(this.particles, fewestParticles, mostParticles));
    this.perSecond = (1000 * frames) / elapsed;
    [this.#since, this.#drawingMs] = [performance.now(), []];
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
      await sleep(retryMs);
      continue;
    }
    [seen, ground] = [frame.version, frame.ground?.version ?? ground];
    const began = performance.now();
    panel.show(frame, pace.perSecond);
    await stage.show(frame);
    await sleep(0); // software WebGL does its work only after the page has drawn
    pace.drew(performance.now() - began);
  }
}

run().catch((error) => (byId("error").textContent = error.message));
