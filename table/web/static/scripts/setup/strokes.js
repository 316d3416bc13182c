// A stroke on the map, from one cell to another: a drag, or Enter on each with the arrow keys between.

import { ARROWS } from "../draw/geometry.js";
import { patch } from "../draw/tokens.js";
import { pointUnder } from "../draw/viewport.js";
import { around, byId, put, svg } from "../page.js";

/** @import { Table } from "../table.js" */

/**
 * A stroke's ends, the point of the drawing where it ended, and whoever stood where it began.
 * @typedef {{from: Cell, to: Cell, point: number[], card?: Card}} Stroke
 */

/**
 * @typedef {object} Tool
 * @property {boolean} [needsCard] whether a stroke must begin on someone; elsewhere the map is left to play
 * @property {(stroke: Stroke) => Cell[]} cells those to light up meanwhile
 * @property {(stroke: Stroke) => string} line what it would write, if anything
 */

export class Strokes {
  #map = byId("map");
  #layer = svg("g", {});
  #table;
  #play;
  /** @type {Tool | null} */
  #tool = null;
  /** @type {Stroke | null} */
  #stroke = null;
  /** @type {Cell} */
  #cursor = [1, 1];
  #swallowsClick = false;

  /**
   * @param {Table} table
   * @param {(line: string) => unknown} play
   */
  constructor(table, play) {
    this.#table = table;
    this.#play = play;
    // On the way down to the map, so that what it does in play does not happen too.
    const [frame, first] = [byId("viewport"), { capture: true }];
    frame.addEventListener("pointerdown", (event) => this.#press(event), first);
    frame.addEventListener("pointermove", (event) => this.#drag(event), first);
    frame.addEventListener("pointerup", () => (this.#swallowsClick = this.#finish()), first);
    frame.addEventListener("pointercancel", () => this.#drop(), first);
    frame.addEventListener("click", (event) => this.#swallowsClick && event.stopPropagation(), first);
    frame.addEventListener("keydown", (event) => this.#key(event), first);
    this.#map.addEventListener("blur", () => this.#drop());
  }

  /** @param {Tool | null} tool with none, the map is left to play */
  hold(tool) {
    if (tool !== this.#tool) this.#drop();
    this.#tool = tool;
    this.#map.classList.toggle("in-hand", Boolean(tool));
  }

  get #geometry() {
    return this.#table.board.geometry;
  }

  /** @type {(cell: Cell, token?: string) => Card | undefined} on a line, only a token tells those of a place apart */
  #cardAt(cell, token) {
    const isThere = (/** @type {Card} */ { name, at, footprint }) =>
      token ? name === token : (footprint ?? [at]).some((own) => `${own}` === `${cell}`);
    return this.#table.scene.cards.find(isThere);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#drop();
    if (!this.#tool || event.button || !event.isPrimary || !around(event, "#map")) return;
    const point = pointUnder(event);
    const cell = this.#geometry.cellAt(...point);
    if (cell) this.#begin(cell, point, around(event, ".token")?.dataset.name);
    if (!this.#stroke) return;
    event.preventDefault();
    this.#map.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#stroke) return;
    event.stopPropagation();
    const point = pointUnder(event);
    this.#reach(this.#geometry.cellAt(...point) ?? this.#cursor, point);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const move = ARROWS[event.key];
    if (event.key === "Escape") this.#drop();
    if (!this.#tool || !(move || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    const [dx, dy] = move ?? [0, 0];
    const cell = this.#geometry.within([this.#cursor[0] + dx, this.#cursor[1] + dy]);
    if (move) this.#reach(cell, this.#geometry.centre(cell));
    else if (this.#stroke) this.#finish();
    else this.#begin(cell, this.#geometry.centre(cell));
    this.#layer.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @type {(cell: Cell, point: number[], token?: string) => void} */
  #begin(cell, point, token) {
    const card = this.#cardAt(cell, token);
    if (!card && this.#tool?.needsCard) return;
    this.#stroke = { from: cell, to: cell, point, card };
    this.#reach(cell, point);
  }

  /** @type {(cell: Cell, point: number[]) => void} */
  #reach(cell, point) {
    this.#cursor = cell;
    const stroke = (this.#stroke &&= { ...this.#stroke, to: cell, point });
    const lit = stroke && this.#tool && patch("stroke", this.#tool.cells(stroke), this.#geometry);
    put(this.#layer, lit, patch("stroke", [cell], this.#geometry));
    this.#map.append(this.#layer);
    const line = stroke && this.#tool?.line(stroke);
    byId("pointed").textContent = [`${cell}`, this.#cardAt(cell)?.name, line && `→ ${line}`].filter(Boolean).join(" · ");
  }

  /** Whether it wrote a line. */
  #finish() {
    const line = this.#stroke && this.#tool?.line(this.#stroke);
    this.#drop();
    if (line) this.#play(line);
    return Boolean(line);
  }

  #drop() {
    this.#stroke = null;
    put(this.#layer);
  }
}
