// What the page was made with, and the only ways in which elements are made: text is never parsed as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | 0 | null | undefined | readonly unknown[]} Child */

/**
 * @template {string} Id
 * @param {Id} id
 */
export const byId = (id) =>
  /** @type {Id extends keyof Elements ? Elements[Id] : HTMLElement} */ (document.getElementById(id));

/** @type {PageData} */
export const data = JSON.parse(byId("data").textContent);

/** @type {(key: string, facts?: Record<string, unknown>) => string} */
export const text = (key, facts = {}) => data.texts[key].replace(/\{(\w+)\}/g, (_, name) => `${facts[name]}`);

/** @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {<From, To>(object: Record<string, From>, change: (value: From) => To) => Record<string, To>} */
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/**
 * The nearest element of a kind around where an event happened.
 * @type {(event: Event, selector: string) => HTMLElement | null}
 */
export const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replaces an element's children. Nested lists are flattened, and `false`, `null` and "" are left out.
 * @param {Element} element
 * @param {Child[]} children
 */
export function put(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/**
 * As `put`, but the keyboard stays on its control, or goes to the new one that has its name.
 * @param {HTMLElement} holder
 * @param {Child[]} children
 */
export function refill(holder, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && holder.contains(focused);
  put(holder, children);
  if (!hadFocus) return;
  const nameOf = (/** @type {HTMLElement} */ each) => each.dataset.name ?? each.ariaLabel ?? each.textContent;
  const controls = /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("button, input, select")]);
  const same = focused.isConnected ? focused : controls.find((each) => nameOf(each) === nameOf(focused));
  (same ?? (holder.hasAttribute("tabindex") ? holder : controls[0]))?.focus({ preventScroll: true });
}

/** @type {<Kind extends Element>(element: Kind, attributes: Attributes, children: Child[]) => Kind} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, `${value}`);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(/** @type {Node | string} */ (child));
  }
  return element;
}
