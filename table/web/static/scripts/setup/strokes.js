// A stroke on the map, from one cell to another: a drag, or Enter on each with the arrow keys between.

import { byId, put, svg } from "../page.js";

/** @import { Table } from "../table.js" */

/**
 * A stroke's ends, and the point of the drawing where it ended.
 * @typedef {{from: Cell, to: Cell, point: number[]}} Stroke
 */

/**
 * @typedef {object} Tool
 * @property {(cell: Cell) => boolean} takes whether a stroke may begin there
 * @property {(stroke: Stroke) => Cell[]} cells those to light up meanwhile
 * @property {(stroke: Stroke) => string} line what it would write, if anything
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Strokes {
  #map = byId("map");
  #layer = svg("g", {});
  #table;
  #play;
  /** @type {Tool | null} */
  #tool = null;
  /** @type {Cell | null} */
  #from = null;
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
    frame.addEventListener("pointerup", (event) => this.#release(event), first);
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

  /** @param {PointerEvent} event */
  #strokeTo({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#map.getScreenCTM()?.inverse());
    this.#cursor = this.#geometry.cellAt(x, y) ?? this.#cursor;
    return { from: this.#from ?? this.#cursor, to: this.#cursor, point: [x, y], isOnMap: !!this.#geometry.cellAt(x, y) };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#swallowsClick = Boolean(this.#tool);
    this.#drop();
    if (!this.#tool || event.button || !event.isPrimary || !this.#map.contains(/** @type {Node} */ (event.target))) return;
    const stroke = this.#strokeTo(event);
    if (!(stroke.isOnMap && this.#tool.takes(stroke.to))) return;
    event.preventDefault();
    this.#map.setPointerCapture(event.pointerId);
    this.#from = stroke.to;
    this.#show(stroke);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#tool) return;
    event.stopPropagation();
    const stroke = this.#strokeTo(event);
    if (this.#from || stroke.isOnMap) this.#show(stroke);
    else this.#drop();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#from) this.#finish(this.#strokeTo(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const move = ARROWS[event.key];
    if (!this.#tool || !(move || event.key === "Enter" || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") return this.#drop();
    const [dx, dy] = move ?? [0, 0];
    const to = (this.#cursor = this.#geometry.within([this.#cursor[0] + dx, this.#cursor[1] + dy]));
    const stroke = { from: this.#from ?? to, to, point: this.#geometry.centre(to) };
    if (!move && this.#from) return this.#finish(stroke);
    if (!move && this.#tool.takes(to)) this.#from = to;
    this.#show(stroke);
    this.#layer.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Stroke} stroke */
  #show(stroke) {
    const tool = this.#from && this.#tool;
    const patch = (/** @type {Cell[]} */ cells) =>
      svg("path", { class: "stroke", d: cells.map((cell) => this.#geometry.outline(cell)).join("") });
    put(this.#layer, tool && patch(tool.cells(stroke)), patch([stroke.to]));
    this.#map.append(this.#layer);
    const here = this.#table.scene?.cards.filter((card) => `${card.at}` === `${stroke.to}`) ?? [];
    const line = tool?.line(stroke);
    const words = [`${stroke.to}`, ...here.map((card) => card.name), line && `→ ${line}`];
    byId("pointed").textContent = words.filter(Boolean).join(" · ");
  }

  /** @param {Stroke} stroke */
  #finish(stroke) {
    const line = this.#tool?.line(stroke);
    this.#drop();
    if (line) this.#play(line);
  }

  #drop() {
    this.#from = null;
    put(this.#layer);
  }
}
