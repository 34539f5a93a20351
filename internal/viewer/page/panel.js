// The Panel shows the engine's state, and turns edits into controls. All text
// goes in through textContent, so a name from a scene is never markup.

import { dotLength } from "./layer.js";

export const byId = (id) => document.getElementById(id);

const grouped = (count) => count.toLocaleString("en");
const statuses = ["moving", "arrived", "crowded", "waiting", "partial", "no_path"];

export class Panel {
  #controls;
  #state = null;
  #scenery = null;
  #rows = new Map();
  #typingIn = null;
  #refusal = "";

  constructor(controls) {
    this.#controls = controls;
    byId("play").onclick = () => controls.send("playing", !this.#state?.playing);
    byId("step").onclick = () => controls.send("step");
    byId("restart").onclick = () => controls.send("restart");
    for (const input of document.querySelectorAll("[data-control]")) this.#wire(input);
  }

  #wire(input) {
    const send = (value) => this.#controls.send(input.id, value);
    if (input.type !== "number") {
      input.oninput = () => send(input.type === "checkbox" ? input.checked : input.value);
      return;
    }
    input.oninput = () => (this.#typingIn = input);
    input.onblur = () => (this.#typingIn = null);
    input.onchange = () => {
      this.#typingIn = null;
      send(input.valueAsNumber);
    };
    const slider = input.nextElementSibling;
    slider.oninput = () => send((input.valueAsNumber = slider.valueAsNumber));
  }

  // answered shows why a control was refused, if it was, and puts its old value back.
  answered(refusal) {
    this.#refusal = refusal;
    byId("error").textContent = refusal || this.#state?.error || "";
    if (refusal && this.#state) this.#showControls();
  }

  show(frame, drawnPerSecond) {
    const state = (this.#state = frame.state);
    if (frame.ground) {
      if (!this.#scenery) this.#setSliderRanges(frame.ground.spacing || 1);
      this.#scenery = frame;
      byId("title").textContent = frame.ground.title;
      document.title = `${frame.ground.title} - Throng`;
    }
    write(byId("clock"), `frame ${state.frame}, ${state.time.toFixed(2)} s`);
    write(byId("play"), state.playing ? "Pause" : "Play");
    write(byId("hints"), state.hints.join(" "));
    write(byId("error"), this.#refusal || state.error);
    write(byId("sample"), this.#describeSample(frame));
    for (const [i, status] of statuses.entries()) {
      const count = state.counts[status];
      const color = this.#scenery.ground.statusColors[status];
      this.#row("counts", status.replace("_", " "), grouped(count), color).hidden = count === 0 && i > 1;
    }
    this.#row("counts", "arrived and left", grouped(state.removed), "transparent").hidden = state.removed === 0;
    for (const name of ["particles", "waypoints", "edges", "islands"]) this.#row("figures", name, grouped(state[name]));
    this.#row("figures", "frame time", `${state.step_ms.toFixed(2)} ms`);
    this.#row("figures", "drawn", state.playing ? `${drawnPerSecond.toFixed(0)} a second` : "paused");
    this.#showControls();
  }

  #setSliderRanges(spacing) {
    const { speed, connect_radius, max_neighbours, turn_weight } = this.#state;
    const tops = { speed: 5 * (speed || spacing), connect_radius: 3 * (connect_radius || spacing), turn_weight: Math.max(10, 2 * turn_weight) };
    for (const [name, max] of Object.entries(tops)) {
      Object.assign(byId(name).nextElementSibling, { max, step: `1e${Math.floor(Math.log10(max)) - 2}` });
    }
    byId("max_neighbours").nextElementSibling.max = Math.max(16, max_neighbours);
  }

  #showControls() {
    for (const input of document.querySelectorAll("[data-control]")) {
      if (input === this.#typingIn || this.#controls.busyWith(input.id)) continue;
      const value = this.#state[input.id];
      if (input.type === "checkbox") input.checked = value;
      else if (input.type === "color") assign(input, value);
      else showNumber(input, input.nextElementSibling, value);
    }
  }

  #describeSample({ state, particles, stuck, paths, pathsSampled }) {
    const { waypoints, edges } = this.#scenery;
    const parts = [
      ["particles", (particles.length + stuck.length) / dotLength],
      ["waypoints", waypoints.length / dotLength],
      ["edges", edges.length / 2],
    ].filter(([name, drawn]) => drawn < state[name]).map(([name, drawn]) => `${grouped(drawn)} of ${grouped(state[name])} ${name}`);
    if (pathsSampled) parts.push(`${grouped(paths)} paths`);
    return parts.length > 0 ? `Drawing a sample: ${parts.join(", ")}` : "";
  }

  #row(section, name, value, color) {
    if (!this.#rows.has(name)) {
      const [row, label, swatch, output] = ["div", "span", "i", "output"].map((tag) => document.createElement(tag));
      swatch.style.background = color;
      label.append(...(color ? [swatch] : []), name);
      row.className = "row";
      row.append(label, output);
      this.#rows.set(name, byId(section).appendChild(row));
    }
    write(this.#rows.get(name).lastChild, value);
    return this.#rows.get(name);
  }
}

function showNumber(box, slider, value) {
  if (value > 1.01 * slider.max) slider.max = 2 * value;
  for (const input of [box, slider]) assign(input, String(Number(value.toPrecision(5))));
}

// Leaving what has not changed alone keeps the caret and the selection in place.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function assign(input, value) {
  if (input.value !== value) input.value = value;
}
