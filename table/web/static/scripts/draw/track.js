// A line, at the scale that fits whoever is on it. It answers as a `Geometry` does, and draws itself.

import { clamp, data, svg } from "../page.js";
import { CELL_CENTIMETRES } from "./geometry.js";
import { sideClass } from "./sides.js";

const LANE = 105; // the room that a token takes, across and up
const BAND = 44; // the track's own height
const BELOW = 120; // for the scale and the gaps
const LEAST_LANES = 2;
const LEAST_PADDING = 6; // cells, so that there is somewhere to click beyond the last one
const LEAST_TICK_GAP = 140;
const LEAST_CLICKABLE = 8;

/** @param {number} cells */
export function lengthText(cells) {
  const { symbol, centimetres } = data.unit;
  const number = ((cells * CELL_CENTIMETRES) / centimetres).toLocaleString(document.documentElement.lang);
  return `${number.replace("-", "−")} ${symbol}`;
}

/**
 * The first of 1, 2, 5, 10, 20… that is at least so much.
 * @param {number} least
 */
function roundStride(least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return [1, 2, 5].map((times) => times * power).find((stride) => stride >= least) ?? 10 * power;
}

export class Track {
  isShared = true;
  #cards;
  #first = 0;
  #last = 0;
  #scale = 1;
  #top; // of the band
  /** @type {Map<string, number>} */
  #lanes = new Map();

  /**
   * @param {Placed[]} cards
   * @param {number[][]} marked other cells that must be in sight
   * @param {number} pixels the width that there is for it
   */
  constructor(cards, marked, pixels) {
    this.#cards = [...cards].sort((one, other) => one.at[0] - other.at[0]);
    const places = [...cards.map((card) => card.at), ...marked].map(([x]) => x).sort((a, b) => a - b);
    const [least, most] = [places[0] ?? 1, places.at(-1) ?? 1];
    const padding = Math.max(LEAST_PADDING, Math.ceil((most - least) / 8));
    [this.#first, this.#last] = [least - padding, most + padding];
    this.width = clamp(pixels * 1.6, 750, 1600);
    this.#scale = this.width / (this.#last - this.#first + 1);
    this.isCoarse = this.#scale < LEAST_CLICKABLE;

    /** @type {number[]} */
    const freeFrom = []; // by lane
    for (const { name, at } of this.#cards) {
      const x = this.#across(at[0]);
      const lane = [...freeFrom, x].findIndex((free) => free <= x);
      freeFrom[lane] = x + LANE;
      this.#lanes.set(name, lane);
    }
    this.#top = Math.max(LEAST_LANES, freeFrom.length) * LANE + 20;
    this.height = this.#top + BAND + BELOW;
  }

  /** @param {number[]} cell */
  centre([x]) {
    return [this.#across(x), this.#top + BAND / 2];
  }

  /** @param {Placed} card */
  middle({ name, at }) {
    return [this.#across(at[0]), this.#top - 15 - LANE * ((this.#lanes.get(name) ?? 0) + 0.5)];
  }

  /** @type {(card: Placed, cell: number[]) => number[]} */
  destination = (card, cell) => cell;

  /** @param {number[]} cell */
  outline([x]) {
    return `M${this.#across(x - 0.5)} ${this.#top}h${this.#scale}v${BAND}h${-this.#scale}z`;
  }

  /** @param {number} x */
  cellAt(x) {
    return this.within([this.#first + Math.floor(x / this.#scale)]);
  }

  /** @param {number[]} cell */
  within([x]) {
    return [clamp(x, this.#first, this.#last), 1];
  }

  /** Who stands where, in words: `Paco, Lupe; 36 m; Jones`. */
  get description() {
    /** @type {(before: Placed, card: Placed) => string} */
    const lead = (before, card) =>
      before.at[0] === card.at[0] ? ", " : `; ${lengthText(card.at[0] - before.at[0])}; `;
    return this.#cards.map((card, n) => (n ? lead(this.#cards[n - 1], card) : "") + card.name).join("");
  }

  draw() {
    const stems = this.#cards.map((card) =>
      svg("path", { class: `stem ${sideClass(card.side)}`, d: `M${this.middle(card)}V${this.#top + BAND}` }),
    );
    const band = svg("rect", { class: "track", y: this.#top, width: this.width, height: BAND, rx: 8 });
    return [band, this.#ruler(), stems, this.#gaps()];
  }

  /** @param {number} x */
  #across(x) {
    return (x - this.#first + 0.5) * this.#scale;
  }

  /** It counts from `1,1`, where the first side begins. */
  #ruler() {
    const stride = roundStride(LEAST_TICK_GAP / this.#scale);
    const foot = this.#top + BAND;
    const ticks = [];
    for (let way = Math.ceil(this.#first / stride) * stride; way < this.#last - 1; way += stride) {
      const x = this.#across(way + 1);
      ticks.push(
        svg("path", { class: "ticks", d: `M${x} ${foot - 14}v24` }),
        svg("text", { x, y: foot + 36 }, lengthText(way || 0)), // never −0
      );
    }
    return svg("g", { class: "rulers", "font-size": 24 }, ticks);
  }

  /** The distance from each place that is taken to the next, where there is room to write it. */
  #gaps() {
    const y = this.height - 30;
    return this.#cards.slice(1).map((card, n) => {
      const [near, far] = [this.#cards[n].at[0], card.at[0]];
      const [left, right, words] = [this.#across(near), this.#across(far), lengthText(far - near)];
      if (right - left < 16 * words.length + 20) return null;
      return svg(
        "g",
        { class: "gap" },
        svg("path", { d: `M${left} ${y - 12}v24m0-12H${right}m0-12v24` }),
        svg("text", { x: (left + right) / 2, y, dy: ".35em" }, words),
      );
    });
  }
}
