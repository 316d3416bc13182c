// The narrated log: the last steps up to the one that is shown, with the undos and corrections among them.

import { byId, classes, html, refill, text } from "../page.js";

const STEPS_A_PAGE = 40;
const NEAR_THE_END_PIXELS = 30;

/** @param {Row[]} rows */
export const rowsOf = (rows) =>
  rows.map(([style, words]) => html("p", { class: `row ${style}` }, style === "block" ? reflowable(words) : words));

/**
 * Marks the labels of a block in columns, and the breaks in its lists, so that a narrow screen can set it as prose.
 * @param {string} block
 */
const reflowable = (block) =>
  block
    .split(/(,\n +|^ {2}\S+(?: \S+)*(?= {2}))/m)
    .map((part, place) => (place % 2 ? html(part.startsWith(",") ? "span" : "strong", {}, part) : part));

export class Log {
  #length = STEPS_A_PAGE;
  #opens;
  #scroll = byId("scroll");
  /** @type {Map<number, HTMLElement>} */
  #items = new Map();

  /**
   * @param {boolean} opens whether a click on a step opens it
   * @param {() => void} redraw
   */
  constructor(opens, redraw) {
    this.#opens = opens;
    byId("earlier").addEventListener("click", () => {
      this.#length = this.#items.size + 5 * STEPS_A_PAGE;
      redraw();
    });
  }

  /** The styles turn the scrolling around, so it counts back from the end. */
  get #isBeingRead() {
    return this.#scroll.scrollTop < -NEAR_THE_END_PIXELS;
  }

  rewind() {
    this.#length = STEPS_A_PAGE;
    this.#scroll.scrollTop = 0;
  }

  /**
   * Where in the outline it begins. Nothing leaves it while it is being read.
   * @param {Point[]} points
   * @param {number} last
   */
  firstPlace(points, last) {
    const [oldest] = this.#items.keys();
    let first = Math.max(0, last + 1 - this.#length);
    if (this.#isBeingRead) while (first > 0 && points[first - 1][0] >= oldest) first--;
    return first;
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} hasEarlier
   */
  draw(entries, hasEarlier) {
    const scroll = this.#scroll;
    const items = new Map(entries.map((entry) => [entry.step, this.#items.get(entry.step) ?? this.#item(entry)]));
    const anchor = this.#isBeingRead && [...items.values()].find((item) => item.isConnected);
    const top = anchor ? anchor.getBoundingClientRect().top : 0;
    this.#items = items;
    refill(byId("log"), [...items.values()]);
    byId("earlier").hidden = !hasEarlier;
    scroll.scrollTop = anchor ? scroll.scrollTop + anchor.getBoundingClientRect().top - top : 0;
  }

  /** @param {Entry} entry */
  #item({ step, rows, revises, players_step: theirs }) {
    const opens = this.#opens && step > 1;
    const mark = theirs && text("players-mark", { step: theirs });
    const label = [opens && text("open-step", { step }), mark].filter(Boolean).join("\n") || null;
    const number = html(
      opens ? "button" : "span",
      { class: "number", title: label, "aria-label": opens ? label : null },
      `${step}`,
      theirs && [" ", html("small", {}, `p${theirs}`)],
    );
    return html(
      "li",
      { "data-step": step, class: classes(opens && "opens", revises && "revises") },
      number,
      html("div", {}, rowsOf(rows)),
    );
  }
}
