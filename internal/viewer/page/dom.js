// Small helpers for the page. All text goes in as text, so a name from a scene is never markup.

export const byId = (id) => document.getElementById(id);

// element makes an element whose children are elements or text.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function swatch(color) {
  const dot = element("i");
  dot.style.background = color;
  return dot;
}

// Leaving what has not changed alone keeps the caret and the selection in place.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// showRows makes a container's children match rows of texts. It reuses them, since a
// click is lost if its element is replaced while the button is down.
export function showRows(container, rows, makeRow) {
  while (container.children.length > rows.length) container.lastChild.remove();
  while (container.children.length < rows.length) container.append(makeRow());
  rows.forEach((texts, i) => texts.forEach((text, j) => write(container.children[i].children[j], text)));
}
