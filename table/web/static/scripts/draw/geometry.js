// Where cells are on the drawing. A cell is 100 units across, and [1, 1] is the top left one.

import { clamp } from "../page.js";

const HEX_RADIUS = 100 / Math.sqrt(3);

export class Geometry {
  constructor({ grid, rows }) {
    this.isHex = grid === "hex";
    this.columns = rows[0].length;
    this.rows = rows.length;
    this.pitch = this.isHex ? 1.5 * HEX_RADIUS : 100;
    this.radius = this.isHex ? HEX_RADIUS : 50;
    this.width = 100 * this.columns + (this.isHex && this.rows > 1 ? 50 : 0);
    this.height = this.pitch * (this.rows - 1) + 2 * this.radius;
  }

  centre([x, y]) {
    return [100 * x - (this.isHex && y % 2 === 0 ? 0 : 50), this.pitch * (y - 1) + this.radius];
  }

  outline(cell) {
    const [x, y] = this.centre(cell);
    if (!this.isHex) return `M${x - 50} ${y - 50}h100v100h-100z`;
    return `M${x} ${(y - HEX_RADIUS).toFixed(1)}l50 28.87v57.73l-50 28.87-50-28.87v-57.73z`;
  }

  /** The cell whose centre is nearest a point, or null off the map. */
  cellAt(x, y) {
    if (x < 0 || y < 0 || x > this.width || y > this.height) return null;
    const above = Math.floor((y - this.radius) / this.pitch) + 1;
    const [one, other] = [above, above + 1].map((row) => {
      const shift = this.isHex && clamp(row, 1, this.rows) % 2 === 0 ? 0 : 50;
      return this.within([Math.round((x + shift) / 100), row]);
    });
    const away = (cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    return away(one) <= away(other) ? one : other;
  }

  within([x, y]) {
    return [clamp(x, 1, this.columns), clamp(y, 1, this.rows)];
  }
}
