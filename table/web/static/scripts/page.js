// What the page was made with, and the only ways in which elements are made: text is never parsed as markup.

export const data = JSON.parse(document.getElementById("data").textContent);

export const byId = (id) => document.getElementById(id);

export const text = (key, facts = {}) => data.texts[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);

export const classes = (...names) => names.filter(Boolean).join(" ");

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces an element's children. Nested lists are flattened, and `false`, `null` and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}
