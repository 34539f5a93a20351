// Joins the parts, and asks for each frame once the last is drawn.

import { clamp } from "./camera.js";
import { copyEdits, showColoring, showPicked, showStandings } from "./cards.js";
import { byId } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Controls, fetchFrame } from "./link.js";
import { Panel } from "./panel.js";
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

// A View is what this page has and wants, apart from the run that all pages share.
class View {
  #waiting = null;
  query = {};

  constructor() {
    this.forget();
  }

  forget() {
    this.query = { session: "", seen: 0, ground: 0, colors: "", groundColors: "", picked: "" };
  }

  // choose asks again at once, since a paused scene sends no frame by itself.
  choose(choices) {
    Object.assign(this.query, choices, { seen: 0 });
    this.#waiting?.abort();
  }

  // next resolves to a frame, or to null if the viewer does not answer.
  async next(particles) {
    for (;;) {
      const { signal } = (this.#waiting = new AbortController());
      const frame = await fetchFrame({ ...this.query, particles }, signal).catch(() => null);
      if (!signal.aborted) return frame;
    }
  }
}

function bindChoices(view) {
  byId("colors").onchange = ({ target }) => view.choose({ colors: target.value });
  byId("groundColors").onchange = ({ target }) => view.choose({ groundColors: target.value, ground: 0 });
  byId("unpick").onclick = () => view.choose({ picked: "" });
  byId("copy").onclick = copyEdits;
  byId("close_edits").onclick = () => (byId("edits").hidden = true);
}

async function run() {
  const stage = new Stage(byId("stage"));
  const controls = new Controls((answer) => panel.answered(answer));
  const panel = new Panel(controls);
  const [pace, view] = [new Pace(), new View()];
  const pick = (id) => view.choose({ picked: id ?? "" });
  followPointer(byId("marks"), stage, controls, pick);
  bindViewButtons(stage);
  bindChoices(view);
  bindKeys();

  for (;;) {
    const frame = await view.next(pace.particles);
    panel.connected = Boolean(frame);
    if (!frame) {
      view.choose({});
      await sleep(retryMs);
      continue;
    }
    if (frame.session !== view.query.session) [view, panel, stage].forEach((part) => part.forget());
    Object.assign(view.query, { session: frame.session, seen: frame.version, ground: frame.ground?.version ?? view.query.ground });
    const began = performance.now();
    panel.show(frame, pace.perSecond);
    showStandings(frame.standings ?? [], view.query.picked, pick);
    showPicked(frame.picked);
    showColoring("colors", frame.colors);
    if (frame.ground) showColoring("groundColors", frame.ground.colors);
    await stage.show(frame);
    await sleep(0); // software WebGL does its work only after the page has drawn
    pace.drew(performance.now() - began);
  }
}

run().catch((error) => (byId("error").textContent = error.message));
