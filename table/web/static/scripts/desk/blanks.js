// The controls for what a line still needs: a button for each option, and a field where anything may go.

import { html, text } from "../page.js";
import { button, chips } from "./widgets.js";

/**
 * @typedef {object} Filler
 * @property {(words: string, event: Event) => void} add
 * @property {(words: string | null) => void} consider while the pointer or the keyboard is on an option
 */

/**
 * @param {Blank[]} blanks
 * @param {Filler} filler
 */
export function blanksOf(blanks, filler) {
  const [takesName, takesCell] = ["name", "cell"].map((kind) => blanks.some((blank) => blank.kind === kind));
  const pointed = takesName && takesCell ? "either" : takesName ? "name" : takesCell && "cell";
  return [
    pointed && html("p", { class: "prompt" }, text(`desk-point-${pointed}`)),
    blanks.filter(({ kind }) => kind !== "cell").map((blank) => blankOf(blank, filler)),
  ];
}

/**
 * @param {Blank} blank
 * @param {Filler} filler
 */
function blankOf(blank, filler) {
  const { kind, label, options } = blank;
  const isTyped = kind === "text" || kind === "number";
  const possibleFirst = options.toSorted((one, other) => +Boolean(one.reason) - +Boolean(other.reason));
  return html(
    "div",
    { class: "blank", role: "group", "aria-label": label || null },
    label && kind !== "name" && html("h3", {}, label),
    chips(
      possibleFirst.map((option) => optionOf(option, filler)),
      isTyped && fieldOf(blank, filler),
    ),
  );
}

/**
 * @param {Blank["options"][number]} option
 * @param {Filler} filler
 */
function optionOf({ label, words, reason }, { add, consider }) {
  const element = button({ class: reason && "unable", title: reason }, (event) => add(words, event), label);
  for (const kind of ["pointerenter", "focus"]) element.addEventListener(kind, () => consider(words));
  for (const kind of ["pointerleave", "blur"]) element.addEventListener(kind, () => consider(null));
  return element;
}

/**
 * @param {Blank} blank
 * @param {Filler} filler
 */
function fieldOf({ kind, label, lead, options }, { add }) {
  const placeholder = options.length ? text("desk-other") : null;
  const field = html("input", { type: kind, "aria-label": label, placeholder, required: "", autocomplete: "off" });
  const form = html("form", {}, field, html("button", {}, text("desk-add")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add(`${lead} ${field.value}`.trim(), event);
  });
  return form;
}
