// The keyboard's shortcuts, each of which clicks a button.

import { byId } from "./dom.js";

const buttons = { " ": "play", ".": "step", r: "restart", f: "fit", t: "top" };

export function bindKeys() {
  // Space works a control that was reached with Tab, but not one that was merely clicked last.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true });
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    tabbed ||= key === "tab";
    const forControl = key === " " ? tabbed && event.target.matches("button, select, [type=checkbox], [type=color]") : event.target.type === "number";
    if (forControl || event.ctrlKey || event.metaKey || event.altKey || !buttons[key]) return;
    event.preventDefault();
    if (key === " ") event.target.blur?.(); // some browsers click on its release
    byId(buttons[key]).click();
  });
}
