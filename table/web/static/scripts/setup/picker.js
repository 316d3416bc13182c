// A list that is filled by searching among what the game has.

import { button } from "../desk/widgets.js";
import { html, put, text } from "../page.js";

let made = 0;

export class Picker {
  #typed;
  #chips = html("div", { class: "choices" });

  /**
   * @param {string} name of its input
   * @param {SetupItem[]} items
   */
  constructor(name, items) {
    const list = html("datalist", { id: `items-${made++}` }, items.map(([each]) => new Option(each)));
    this.#typed = new Map(items);
    this.input = html("input", { name, list: list.id, placeholder: text("setup-pick", { example: items[0]?.[0] ?? "…" }) });
    /** To follow the input's label. */
    this.parts = [list, this.#chips];
    this.input.addEventListener("input", (event) => {
      const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
      if (isPicked) this.#keep();
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !this.input.value.trim()) return;
      event.preventDefault();
      this.#keep();
    });
  }

  /** As a line spells it, with what is still in the input. */
  get value() {
    const names = [...this.#chips.querySelectorAll("button")].map((chip) => chip.value);
    return [...names, ...this.#written()].map((name) => this.#typed.get(name) ?? name).join(", ");
  }

  clear() {
    put(this.#chips);
  }

  #written() {
    return this.input.value.split(",").map((name) => name.trim()).filter(Boolean);
  }

  #keep() {
    for (const name of this.#written()) {
      const remove = () => {
        chip.remove();
        this.input.focus();
      };
      const chip = button({ value: name, "aria-label": text("setup-remove", { name }) }, remove, `${name} ✕`);
      this.#chips.append(chip);
    }
    this.input.value = "";
  }
}
