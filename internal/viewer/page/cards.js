// The standings, the legends, the picked particle and the edits.

import { byId, element, showRows, swatch, write } from "./dom.js";

const seconds = (time) => `${time.toFixed(2)} s`;

// showStandings calls pick with the id of a row that is clicked.
export function showStandings(racers, picked, pick) {
  byId("race").hidden = racers.length === 0;
  const rows = racers.map((racer, i) => [
    `${i + 1}.`,
    `${racer.label} ${racer.kind}`,
    racer.finished ? seconds(racer.time) : `lap ${racer.lap}/${racer.laps}`,
    racer.bestLap ? seconds(racer.bestLap) : "",
  ]);
  showRows(byId("standings"), rows, () => element("tr", {}, ...rows[0].map(() => element("td"))));
  racers.forEach(({ id }, i) => Object.assign(byId("standings").children[i], { className: id === picked ? "picked" : "", onclick: () => pick(id) }));
  const [first] = racers;
  write(byId("leader"), first ? `Particle ${first.label} ${first.finished ? "won" : "leads"}` : "");
}

export function showPicked(picked) {
  byId("picked").hidden = !picked;
  if (!picked) return;
  write(byId("picked_label"), `Particle ${picked.label}`);
  showRows(byId("facts"), picked.facts, () => element("div", { className: "row" }, element("span"), element("output")));
}

// showColoring shows what a menu's colours stand for, in the legend below it.
export function showColoring(id, { by, legend }) {
  if (byId(id).value !== by) byId(id).value = by;
  const [box, shown] = [byId(`${id}_legend`), JSON.stringify(legend)];
  if (box.dataset.shown === shown) return;
  box.dataset.shown = shown;
  box.replaceChildren(...(legend ?? []).map(({ text, color }) => element("span", {}, swatch(color), text)));
}

// copyEdits also shows the text, since a browser may refuse the clipboard.
export async function copyEdits() {
  const text = await fetch("/edits").then((response) => response.text(), () => null);
  if (text === null) return; // the page says already that the viewer has stopped
  const copied = text && (await navigator.clipboard?.writeText(text).then(() => true, () => false));
  write(byId("edits_note"), copied ? "Copied" : text ? "Edits" : "Nothing has been changed");
  write(byId("edits_text"), text);
  byId("edits").hidden = false;
}
