// The narrated log: the last steps up to the one that is shown.

import { byId, html, put, text } from "../page.js";

const STEPS_A_PAGE = 40;

/** @param {Row[]} rows */
export const rowsOf = (rows) => rows.map(([style, words]) => html("p", { class: `row ${style}` }, words));

export class Log {
  /** How many steps it wants. */
  length = STEPS_A_PAGE;
  #correctable;
  /** @type {Map<number, HTMLElement>} */
  #items = new Map();
  /** @type {number | undefined} */
  #newest;

  /**
   * @param {boolean} correctable
   * @param {() => void} redraw
   */
  constructor(correctable, redraw) {
    this.#correctable = correctable;
    byId("earlier").addEventListener("click", () => {
      this.length += 5 * STEPS_A_PAGE;
      redraw();
    });
  }

  rewind() {
    this.length = STEPS_A_PAGE;
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} hasEarlier
   */
  draw(entries, hasEarlier) {
    const scroll = byId("scroll");
    const focused = scroll.querySelector(":focus");
    const newest = entries.at(-1)?.step;
    const { scrollTop } = scroll; // counted from the end, as the styles turn the scrolling around
    this.#items = new Map(
      entries.map((entry) => [entry.step, this.#items.get(entry.step) ?? this.#item(entry)]),
    );
    put(byId("log"), [...this.#items.values()]);
    byId("earlier").hidden = !hasEarlier;
    scroll.scrollTop = newest === this.#newest ? scrollTop : 0;
    this.#newest = newest;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** @param {Entry} entry */
  #item({ step, rows }) {
    const opens = this.#correctable && step > 1;
    const label = opens ? text("open-step", { step }) : null;
    const number = html(
      opens ? "button" : "span",
      { class: "number", title: label, "aria-label": label },
      `${step}`,
    );
    return html(
      "li",
      { "data-step": step, class: opens ? "opens" : null },
      number,
      html("div", {}, rowsOf(rows)),
    );
  }
}
