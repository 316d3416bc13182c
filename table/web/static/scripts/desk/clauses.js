// What any action may close with: a modifier, advantage or disadvantage, and the faces of real dice.

import { html, put, text } from "../page.js";
import { button, chips, fold } from "./widgets.js";

const EDGES = ["advantage", "disadvantage"];

/** It fires `change` when its words do, and when it is opened or shut. */
export class Clauses extends EventTarget {
  #fold = fold(text("desk-options"), false);
  element = this.#fold.element;
  #modifier = html("input", { type: "number", placeholder: "+0", "aria-label": text("desk-modifier") });
  #dice = html("input", { placeholder: text("desk-real-dice"), "aria-label": text("desk-real-dice") });
  #edge = "";
  /** @type {Record<string, string>} */
  #words = {};
  #edges = EDGES.map((edge) => button({}, () => this.#setEdge(edge === this.#edge ? "" : edge)));
  #modifiers = chips(
    this.#stepper("−", -1, "desk-less"),
    this.#modifier,
    this.#stepper("+", 1, "desk-more"),
    this.#edges,
  );

  constructor() {
    super();
    this.element.className = "clauses";
    put(this.#fold.body, this.#modifiers, this.#dice);
    for (const kind of ["input", "toggle"]) this.element.addEventListener(kind, () => this.#changed());
  }

  /** While it is open, no line is played until it is told to be. */
  get isOpen() {
    return this.element.open;
  }

  get words() {
    const [modifier, faces] = [Math.trunc(+this.#modifier.value), this.#dice.value.trim()];
    const signed = modifier > 0 ? `+${modifier}` : modifier;
    return [signed, this.#words[this.#edge], faces && `${this.#words.dice} ${faces}`].filter(Boolean).join(" ");
  }

  /** @param {Combatant} combatant */
  fit({ words, may_modify: mayModify, may_give_dice: mayGiveDice }) {
    this.#words = words;
    this.#edges.forEach((each, index) => (each.textContent = words[EDGES[index]]));
    this.#modifiers.hidden = !mayModify;
    this.#dice.hidden = !mayGiveDice;
  }

  reset() {
    this.#modifier.value = this.#dice.value = "";
    this.element.open = false;
    this.#setEdge("");
  }

  /** @param {string} edge */
  #setEdge(edge) {
    this.#edge = edge;
    this.#edges.forEach((each, index) => (each.ariaPressed = `${EDGES[index] === edge}`));
    this.#changed();
  }

  /**
   * Here a double click is two steps.
   * @param {string} sign
   * @param {number} step
   * @param {string} name
   */
  #stepper(sign, step, name) {
    const element = html("button", { type: "button", "aria-label": text(name) }, sign);
    element.addEventListener("click", () => {
      this.#modifier.value = `${+this.#modifier.value + step}`;
      this.#changed();
    });
    return element;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
