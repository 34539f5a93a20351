// The Panel shows the engine's state, and turns edits into controls.

import { byId, element, swatch, write } from "./dom.js";
import { dotLength } from "./layer.js";

const stopped = `The viewer has stopped. To go on here, run throng view again with --port ${location.port || 80}.`;

const grouped = (count) => count.toLocaleString("en");
const stuckStatuses = ["partial", "no_path"];
const statuses = ["moving", "arrived", "crowded", "blocked", "waiting", ...stuckStatuses];

export class Panel {
  #controls;
  #state = null;
  #scenery = null;
  #rows = new Map();
  #typingIn = null;
  #refusal = "";
  #connected = true;

  constructor(controls) {
    this.#controls = controls;
    byId("play").onclick = () => controls.send("playing", !this.#state?.playing);
    for (const name of ["step", "restart", "reset"]) byId(name).onclick = () => controls.send(name);
    byId("no_radius").oninput = ({ target }) => controls.send("connect_radius", target.checked ? 0 : this.#usualRadius());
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

  // answered shows why a control was refused, if it was, and the values now in force. The
  // frame that has them may have come while the control was still busy.
  answered({ refusal = "", state = this.#state }) {
    [this.#refusal, this.#state] = [refusal, state];
    this.#showError();
    if (this.#scenery) this.#showControls();
  }

  set connected(now) {
    if (!now) this.#refusal = "";
    this.#connected = now;
    this.#showError();
  }

  #showError() {
    write(byId("error"), this.#connected ? this.#refusal || this.#state?.error || "" : stopped);
  }

  // forget makes the next frame the first, for another viewer on the same port.
  forget() {
    [this.#scenery, this.#refusal, byId("edits").hidden] = [null, "", true];
  }

  show(frame, drawnPerSecond) {
    const state = (this.#state = frame.state);
    if (frame.ground) {
      const first = !this.#scenery;
      this.#scenery = frame;
      if (first) this.#setSliderRanges(frame.ground.spacing || 1);
      byId("title").textContent = frame.ground.title;
      document.title = `${frame.ground.title} - Throng`;
    }
    write(byId("clock"), `frame ${state.frame}, ${state.time.toFixed(2)} s`);
    write(byId("play"), state.playing ? "Pause" : "Play");
    write(byId("hints"), state.hints.join(" "));
    this.#showError();
    write(byId("sample"), this.#describeSample(frame));
    this.#showCounts(frame.colors.by === "status");
    for (const name of ["particles", "waypoints", "edges", "islands"]) this.#row("figures", name, grouped(state[name]));
    this.#row("figures", "closed edges", grouped(frame.closed), this.#scenery.ground.closedColor).hidden = frame.closed === 0;
    this.#row("figures", "frame time", `${state.step_ms.toFixed(2)} ms`);
    this.#row("figures", "drawn", state.playing ? `${drawnPerSecond.toFixed(0)} a second` : "paused");
    this.#showControls();
  }

  // Those that were removed on arrival have arrived too.
  #showCounts(byStatus) {
    const { counts, removed } = this.#state;
    for (const [i, status] of statuses.entries()) {
      const count = counts[status] + (status === "arrived" ? removed : 0);
      const color = byStatus || stuckStatuses.includes(status) ? this.#scenery.ground.statusColors[status] : "transparent";
      this.#row("counts", status.replace("_", " "), grouped(count), color).hidden = count === 0 && i > 1;
      if (status === "arrived") this.#row("counts", "of those, gone", grouped(removed), "transparent").hidden = removed === 0;
    }
  }

  #usualRadius() {
    return this.#state.connect_radius || this.#scenery.ground.spacing || 1;
  }

  #setSliderRanges(spacing) {
    const { speed, connect_radius, max_neighbours, turn_weight } = this.#state;
    const tops = { speed: 5 * (speed || spacing), connect_radius: 3 * (connect_radius || spacing), turn_weight: Math.max(10, 2 * turn_weight) };
    for (const [name, max] of Object.entries(tops)) {
      Object.assign(byId(name).nextElementSibling, { max, step: `1e${Math.floor(Math.log10(max)) - 2}` });
    }
    const radii = byId("connect_radius").nextElementSibling;
    radii.min = radii.step; // 0 has another meaning, and its own checkbox
    byId("max_neighbours").nextElementSibling.max = Math.max(16, max_neighbours);
  }

  #showControls() {
    const { auto_radius, connect_radius, max_neighbours } = this.#state;
    if (!this.#controls.busyWith("connect_radius")) byId("no_radius").checked = auto_radius || connect_radius === 0;
    write(byId("no_radius_label"), this.#scenery.ground.ownEdges && !auto_radius ? "Only the scene's own edges" : "Automatic join distance");
    byId("no_cap").hidden = max_neighbours !== 0;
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
      const label = element("span", {}, ...(color ? [swatch(color)] : []), name);
      this.#rows.set(name, byId(section).appendChild(element("div", { className: "row" }, label, element("output"))));
    }
    if (color) this.#rows.get(name).querySelector("i").style.background = color;
    write(this.#rows.get(name).lastChild, value);
    return this.#rows.get(name);
  }
}

function showNumber(box, slider, value) {
  if (value > 1.01 * slider.max) slider.max = 2 * value;
  for (const input of [box, slider]) assign(input, String(Number(value.toPrecision(5))));
}

function assign(input, value) {
  if (input.value !== value) input.value = value;
}
