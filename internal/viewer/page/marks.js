// The top canvas: targets, the names of checkpoints and racers, and the picked particle.

import { clamp } from "./camera.js";

const [lineHeight, nameWidth] = [15, 26]; // pixels

export function drawMarks(canvas, { camera, frame, held }) {
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  const ring = (at, radius, lineWidth, strokeStyle) => {
    Object.assign(pen, { lineWidth, strokeStyle }).beginPath();
    pen.arc(...camera.project(at), radius, 0, 2 * Math.PI);
    pen.stroke();
  };
  const size = clamp(60 / Math.sqrt(frame.targets.length), 2.5, 8);
  for (const target of frame.targets) {
    const at = held?.goal === target.goal && held.index === target.index ? held.at : target.at;
    if (target.radius * camera.scale > size) ring(at, target.radius * camera.scale, 1, "#fff8");
    ring(at, size, 0.7 * size, "#0d1119cc");
    ring(at, size, 0.35 * size, "#fff");
  }
  if (frame.picked?.at) ring(frame.picked.at, 9, 2, "#f4ff7a");

  Object.assign(pen, { font: "13px system-ui, sans-serif", textAlign: "center" });
  for (const { at, radius, text } of frame.labels ?? []) {
    const [x, y] = camera.project(at);
    const lift = 7 + radius * camera.scale * (1 + camera.down[2]); // clears the sphere's outline
    drawText(pen, text, x, y - lift, "#e3cdff");
  }
  nameRacers(pen, camera, frame.standings ?? []);
}

function drawText(pen, text, x, y, fillStyle) {
  Object.assign(pen, { fillStyle, strokeStyle: "#0d1119", lineWidth: 3 });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

// nameRacers moves a name down until it is clear of those of the racers ahead.
function nameRacers(pen, camera, standings) {
  const taken = [];
  for (const [rank, { at, label }] of standings.entries()) {
    if (!at) continue;
    const [x, dotY] = camera.project(at);
    let y = dotY + 1.5 * lineHeight;
    while (taken.some((other) => Math.abs(other.x - x) < nameWidth && Math.abs(other.y - y) < lineHeight - 1)) y += lineHeight;
    taken.push({ x, y });
    pen.fillStyle = "#8d98ad80";
    pen.fillRect(x - 0.5, dotY + 5, 1, y - dotY - lineHeight - 1);
    drawText(pen, label, x, y, rank === 0 ? "#ffd95c" : "#e4e9f2");
  }
}
