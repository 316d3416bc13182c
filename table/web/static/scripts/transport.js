// Moving along the timeline, by step or by round. It changes what is shown, and never the fight.

import { around, byId, text } from "./page.js";

/** @import { Table } from "./table.js" */

const MILLISECONDS_A_STEP = 1400;

export class Transport {
  #table;
  #playing = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const scrubber = byId("scrubber");
    /** @type {Record<string, () => number>} */
    const moves = {
      "round-back": () => this.#roundStart(table.place - 1),
      "step-back": () => table.place - 1,
      "step-on": () => table.place + 1,
      "round-on": () => this.#nextRound(table.place),
      "to-now": () => table.last,
    };
    for (const [id, move] of Object.entries(moves))
      byId(id)?.addEventListener("click", () => this.#go(move()));
    byId("play").addEventListener("click", () => (this.#playing ? this.#pause() : this.#play()));
    scrubber.addEventListener("input", () => this.#go(scrubber.valueAsNumber));

    /** @type {Record<string, string>} */
    const keys = {
      ArrowLeft: "step-back",
      ArrowRight: "step-on",
      PageUp: "round-back",
      PageDown: "round-on",
    };
    document.addEventListener("keydown", (event) => {
      const { target, key } = event;
      const isOurs =
        target === document.body ||
        around(event, ".timeline") ||
        (target === byId("line") && key.startsWith("Page"));
      if (!isOurs || !keys[key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#go(moves[keys[key]]());
    });
  }

  draw() {
    const { place, last, isPast, source } = this.#table;
    const label = text("step", { step: source.points[place][0] });
    Object.assign(byId("scrubber"), { max: last, value: place, ariaValueText: label });
    byId("position").textContent = label;
    byId("past")?.toggleAttribute("hidden", !isPast);
    byId("past-step")?.replaceChildren(text("past", { step: source.points[place][0] }));
    document.body.classList.toggle("past", isPast);
  }

  /** @param {number} place */
  #go(place) {
    this.#pause();
    this.#table.goTo(place);
  }

  #play() {
    const table = this.#table;
    /** @param {number} place */
    const advance = (place) => {
      table.goTo(place);
      if (!table.isPast) this.#pause();
    };
    this.#playing = setInterval(() => advance(table.place + 1), MILLISECONDS_A_STEP);
    byId("play").classList.add("playing");
    advance(table.isPast ? table.place + 1 : 0);
  }

  #pause() {
    clearInterval(this.#playing);
    this.#playing = 0;
    byId("play").classList.remove("playing");
  }

  /** @param {number} place */
  #roundAt(place) {
    return this.#table.source.points[place][1];
  }

  /** @param {number} place */
  #roundStart(place) {
    while (place > 0 && this.#roundAt(place - 1) === this.#roundAt(place)) place--;
    return place;
  }

  /** @param {number} place */
  #nextRound(place) {
    const round = this.#roundAt(place);
    while (place < this.#table.last && this.#roundAt(place) === round) place++;
    return place;
  }
}
