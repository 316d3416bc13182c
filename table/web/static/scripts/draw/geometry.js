// Where cells are on the drawing. A cell is 100 units across, and [1, 1] is the top left one.

import { clamp } from "../page.js";

const HEX_RADIUS = 100 / Math.sqrt(3);
const HEX_ROW_CENTIMETRES = 130; // as the engine rounds it

export const CELL_CENTIMETRES = 150;
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(card: Card) => card is Placed} */
export const isPlaced = (card) => card.at !== undefined;

/** @param {Placed} card */
export const cellsOf = (card) => card.footprint ?? [card.at];

export class Geometry {
  isShared = false;
  isCoarse = false;

  /** @param {{grid: string, rows: string[]}} ground */
  constructor({ grid, rows }) {
    this.isHex = grid === "hex";
    this.columns = rows[0].length;
    this.rows = rows.length;
    this.pitch = this.isHex ? 1.5 * HEX_RADIUS : 100;
    this.radius = this.isHex ? HEX_RADIUS : 50;
    this.width = 100 * this.columns + (this.isHex && this.rows > 1 ? 50 : 0);
    this.height = this.pitch * (this.rows - 1) + 2 * this.radius;
  }

  /** @param {Cell} cell */
  centre([x, y]) {
    return [100 * x - (this.isHex && y % 2 === 0 ? 0 : 50), this.pitch * (y - 1) + this.radius];
  }

  /**
   * The ends of a wall or a door.
   * @param {number[]} span
   */
  ends([x1, y1, x2, y2]) {
    const across = 100 / CELL_CENTIMETRES;
    const down = this.isHex ? this.pitch / HEX_ROW_CENTIMETRES : across;
    return [
      [x1 * across, y1 * down],
      [x2 * across, y2 * down],
    ];
  }

  /**
   * Where a card's token stands.
   * @param {Placed} card
   */
  middle(card) {
    const centres = cellsOf(card).map((cell) => this.centre(cell));
    return [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
  }

  /**
   * Where it must be `at` for the nearest of its cells to come onto this one.
   * @param {Placed} card
   * @param {Cell} cell
   */
  destination(card, cell) {
    if (!card.footprint) return cell;
    const [x, y] = this.centre(cell);
    const shifts = card.footprint.map((own) => this.centre(own)).map(([ownX, ownY]) => [x - ownX, y - ownY]);
    const [[dx, dy]] = shifts.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
    const [atX, atY] = this.centre(card.at);
    return this.cellAt(atX + dx, atY + dy) ?? cell;
  }

  /** @param {Cell} cell */
  outline(cell) {
    const [x, y] = this.centre(cell);
    if (!this.isHex) return `M${x - 50} ${y - 50}h100v100h-100z`;
    return `M${x} ${(y - HEX_RADIUS).toFixed(1)}l50 28.87v57.73l-50 28.87-50-28.87v-57.73z`;
  }

  /**
   * The cell whose centre is nearest a point, or null off the map.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    if (x < 0 || y < 0 || x > this.width || y > this.height) return null;
    const above = Math.floor((y - this.radius) / this.pitch) + 1;
    const [one, other] = [above, above + 1].map((row) => {
      const shift = this.isHex && clamp(row, 1, this.rows) % 2 === 0 ? 0 : 50;
      return this.within([Math.round((x + shift) / 100), row]);
    });
    /** @param {Cell} cell */
    const away = (cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    return away(one) <= away(other) ? one : other;
  }

  /** @param {Cell} cell */
  within([x, y]) {
    return [clamp(x, 1, this.columns), clamp(y, 1, this.rows)];
  }
}
