// The seals that this browser was shown, kept as they came. Nothing that the host says later changes one.

import { data } from "../page.js";
import { key } from "../server.js";
import { recall, remember } from "../storage.js";

// A log that was rewritten from its first step has another opening, but its seats are the same.
const seat = key?.slice(0, 8);
const SHELVES = [data.opening, seat].flatMap((name) => (name ? [`seals ${name}`] : []));

export class Seals {
  /** @type {Map<string, number>} the step of each */
  #steps = new Map();

  get all() {
    return [...this.#steps.keys()];
  }

  /** @param {Entry[]} entries */
  keep(entries) {
    const stored = SHELVES.flatMap((shelf) => JSON.parse(recall("localStorage", shelf) ?? "[]"));
    const shown = entries.flatMap(({ seal, step }) => (seal ? [[seal, step]] : []));
    this.#steps = new Map([...stored, ...this.#steps, ...shown]);
    if (shown.length) for (const shelf of SHELVES) remember("localStorage", shelf, JSON.stringify([...this.#steps]));
  }

  /**
   * Whether the host still shows each where it was. It could lie here too: only an audit is proof.
   * @param {import("../live.js").Live} live
   */
  async areStillShown(live) {
    const [seals, steps] = [this.all, [...this.#steps.values()]];
    const newest = parseInt(live.news.bookmark);
    if (steps.some((step) => step > newest)) return false;
    return (await live.entries(steps)).every((entry, place) => entry.seal === seals[place]);
  }
}
