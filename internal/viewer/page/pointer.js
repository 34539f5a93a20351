// What the mouse, or a finger, does on the stage.

const degreesPerPixel = 0.35;
const zoomPerPixel = 0.0015;
const pixelsPerLine = 16;
const clickSlop = 4; // pixels that a click may stray before it is a drag

// followPointer calls pick with the id of a particle that is clicked, or with undefined.
export function followPointer(surface, stage, controls, pick) {
  const { camera } = stage;
  let drag = null; // takes each move of the pointer while a button is down
  let last = null;
  let click = null; // the particle under a press, until that turns into a drag

  const pan = (_, dx, dy) => {
    camera.pan(dx, dy);
    stage.redrawAll();
  };
  const orbit = (_, dx, dy) => {
    camera.look(camera.turn + dx * degreesPerPixel, camera.tilt - dy * degreesPerPixel);
    stage.redrawAll();
  };
  const carry = ({ goal, index, at }) => (event) => {
    at = stage.placeAt(at, event.offsetX, event.offsetY);
    stage.held = { goal, index, at };
    stage.redraw();
    controls.send("target", { goal, index, position: stage.toWorld(at) });
  };

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const target = stage.targetAt(event.offsetX, event.offsetY);
    if (event.button !== 0 || event.shiftKey) drag = pan;
    else drag = target ? carry(target) : orbit;
    click = event.button === 0 ? { id: stage.particleAt(event.offsetX, event.offsetY) } : null;
    last = event;
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (click && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < clickSlop) return;
    click = null;
    if (drag) drag(event, event.clientX - last.clientX, event.clientY - last.clientY);
    else surface.style.cursor = stage.targetAt(event.offsetX, event.offsetY) ? "grab" : "";
    last = event;
  });
  surface.addEventListener("pointerup", () => click && pick(click.id));
  surface.addEventListener("lostpointercapture", () => {
    click = drag = stage.held = null;
    stage.redraw();
  });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    camera.zoom(Math.exp(-pixels * zoomPerPixel), event.offsetX, event.offsetY);
    stage.redrawAll();
  }, { passive: false });
}
