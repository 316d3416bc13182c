// Offers what the server says could be typed next. Tab takes an offer; Enter only one that was picked.

import { around, html, put } from "../page.js";
import { Latest } from "./latest.js";

export class Completer {
  #input;
  #list;
  /** @type {Completion[]} */
  #offers = [];
  #picked = -1;
  #completions = new Latest("completions");

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLElement} list
   */
  constructor(input, list) {
    this.#input = input;
    this.#list = list;
    input.addEventListener("input", () => this.#ask());
    input.addEventListener("blur", () => this.close());
    list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
    list.addEventListener("click", (event) =>
      this.#accept([...list.children].findIndex((item) => item === around(event, "li"))),
    );
  }

  close() {
    this.#completions.cancel();
    this.#show([]);
  }

  /**
   * Whether a key was meant for the offers.
   * @param {KeyboardEvent} event
   */
  takes(event) {
    const count = this.#offers.length;
    if (!count || event.shiftKey || event.isComposing) return false;
    if (event.key === "ArrowDown") this.#pick((this.#picked + 1) % count);
    else if (event.key === "ArrowUp") this.#pick((Math.max(this.#picked, 0) + count - 1) % count);
    else if (event.key === "Tab" || (event.key === "Enter" && this.#picked >= 0))
      this.#accept(Math.max(this.#picked, 0));
    else if (event.key === "Escape") this.close();
    else return false;
    event.preventDefault();
    return true;
  }

  #typed() {
    return this.#input.value.slice(0, this.#input.selectionStart ?? 0);
  }

  async #ask() {
    if (!this.#typed()) return this.close();
    this.#pick(-1);
    const offers = await this.#completions.ask({}, this.#typed());
    if (offers) this.#show(offers);
  }

  /** @param {Completion[]} offers */
  #show(offers) {
    this.#offers = offers;
    put(
      this.#list,
      offers.map(([words, , hint], index) =>
        html("li", { role: "option", id: `offer-${index}` }, html("b", {}, words), html("span", {}, hint)),
      ),
    );
    this.#list.hidden = !offers.length;
    this.#input.setAttribute("aria-expanded", `${offers.length > 0}`);
    this.#pick(-1);
  }

  /** @param {number} picked */
  #pick(picked) {
    this.#picked = picked;
    [...this.#list.children].forEach((item, index) => item.setAttribute("aria-selected", `${index === picked}`));
    this.#list.children[picked]?.scrollIntoView({ block: "nearest" });
    this.#input.setAttribute("aria-activedescendant", picked < 0 ? "" : `offer-${picked}`);
  }

  /** @param {number} index */
  #accept(index) {
    if (index < 0) return;
    const [words, start] = this.#offers[index];
    const offset = [...this.#typed()].slice(0, start).join("").length; // the server counts whole characters
    this.#input.setRangeText(`${words} `, offset, this.#input.selectionStart ?? 0, "end");
    this.close();
    this.#ask();
  }
}
