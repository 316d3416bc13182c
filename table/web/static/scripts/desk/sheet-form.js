// The fields of a sheet, as the game declares them. Leaving one that has changed plays its line.

import { html, put } from "../page.js";

/** @import { Player } from "./builder.js" */

export class SheetForm {
  element = html("div", { class: "sheet-form" });
  #sender;
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} by their lines */
  #controls = new Map();

  /** @param {Player} sender */
  constructor(sender) {
    this.#sender = sender;
  }

  /**
   * The same fields are updated in place, so that one can go on typing in the next.
   * @param {SheetField[]} fields
   */
  draw(fields) {
    const isSame = fields.length === this.#controls.size && fields.every(({ line }) => this.#controls.has(line));
    if (!isSame) this.#build(fields);
    for (const { line, value } of fields) {
      const control = this.#controls.get(line);
      if (control && control !== document.activeElement) control.value = value;
    }
  }

  /** @param {SheetField[]} fields */
  #build(fields) {
    this.#controls = new Map(fields.map((field) => [field.line, this.#controlFor(field)]));
    const groups = [...new Set(fields.map(({ group }) => group))].map((name) =>
      html(
        "fieldset",
        {},
        name && html("legend", {}, name),
        fields
          .filter(({ group }) => group === name)
          .map(({ label, line }) => html("label", {}, label.replaceAll("_", " "), this.#controls.get(line))),
      ),
    );
    put(this.element, groups);
  }

  /** @param {SheetField} field */
  #controlFor({ line, options }) {
    const choices = options?.map((option) => html("option", {}, option));
    const control = choices ? html("select", {}, choices) : html("input", { autocomplete: "off" });
    control.addEventListener("change", (event) => {
      if (control.value.trim()) this.#sender.click(`${line} ${control.value}`, event);
    });
    return control;
  }
}
