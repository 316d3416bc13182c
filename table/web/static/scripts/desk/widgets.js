// The small pieces that the pages' controls are made of.

import { byId, html } from "../page.js";

/** @import { Attributes, Child } from "../page.js" */

/**
 * A double click is one press.
 * @type {(element: HTMLElement, press: (event: MouseEvent) => unknown) => void}
 */
export const onPress = (element, press) =>
  element.addEventListener("click", (event) => event.detail > 1 || press(event));

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} press
 * @param {Child[]} children
 */
export function button(attributes, press, ...children) {
  const element = html("button", { type: "button", ...attributes }, children);
  onPress(element, press);
  return element;
}

/** @param {string} id of one that the template `dialog.html` has made */
export function dialogById(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  byId(`${id}-close`).addEventListener("click", () => dialog.close());
  return dialog;
}

/** @param {Child[]} children */
export const chips = (...children) => html("div", { class: "chips" }, children);

/**
 * A part that folds away. It is made once and refilled, so that it stays as it was left.
 * @param {string} title
 * @param {boolean} isOpen
 */
export function fold(title, isOpen) {
  const [summary, body] = [html("summary", {}, title), html("div", {})];
  return { summary, body, element: html("details", { open: isOpen ? "" : null }, summary, body) };
}

/** @param {ReturnType<typeof fold>} part */
export function shortcutTo({ element, summary }) {
  const go = () => {
    element.open = true;
    element.scrollIntoView({ block: "nearest" });
    summary.focus({ preventScroll: true });
  };
  return button({ class: "plain" }, go, summary.textContent);
}
