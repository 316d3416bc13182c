// The map's size on the screen, and which part of it is in sight.

import { byId, clamp } from "../page.js";

const CELL_PIXELS = { least: 22, most: 130 };

/** @type {(event: MouseEvent) => [number, number]} in the map's own units */
export function pointUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("map").getScreenCTM()?.inverse());
  return [x, y];
}

export class Viewport {
  #map = byId("map");
  #frame = byId("viewport");
  #zoom = 1;
  #size = [1, 1];
  /** @type {number[] | undefined} */
  #followed;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#frame, { box: "border-box" });
    byId("zoom-in").addEventListener("click", () => this.#zoomBy(1.4));
    byId("zoom-out").addEventListener("click", () => this.#zoomBy(1 / 1.4));
  }

  get pixels() {
    return this.#frame.offsetWidth;
  }

  /**
   * @param {{width: number, height: number}} drawing
   * @param {{before: number, after: number}} margin
   */
  frame({ width, height }, { before, after }) {
    this.#size = [width, height].map((length) => length + before + after);
    this.#map.setAttribute("viewBox", [-before, -before, ...this.#size].join(" "));
    this.#frame.style.setProperty("--shape", this.#size.join("/"));
    this.#frame.style.setProperty("--least-height", `${(this.#size[1] * CELL_PIXELS.least) / 100}px`);
    this.#fit();
  }

  /**
   * Keeps a point in sight as it moves, and as the map is resized.
   * @param {number[] | undefined} point
   */
  follow(point) {
    if (point && `${point}` !== `${this.#followed}`) this.bringIntoSight((this.#followed = point));
  }

  /** @param {number[]} point */
  bringIntoSight(point) {
    const { x, y } = new DOMPoint(...point).matrixTransform(this.#map.getScreenCTM() ?? undefined);
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    const [dx, dy] = [x - left - width / 2, y - top - height / 2];
    if (Math.abs(dx) > 0.4 * width || Math.abs(dy) > 0.4 * height) this.#frame.scrollBy(dx, dy);
  }

  /** The whole map if its cells can still be read; otherwise it scrolls. */
  #fit() {
    if (this.#frame.hidden) return;
    const [width, height] = this.#size;
    const whole = 100 * Math.min(this.#frame.offsetWidth / width, this.#frame.offsetHeight / height);
    const usual = clamp(whole, CELL_PIXELS.least, CELL_PIXELS.most);
    const cell = clamp(usual * this.#zoom, Math.min(whole, usual), CELL_PIXELS.most);
    this.#zoom = cell / usual;
    this.#map.setAttribute("width", `${Math.floor((width * cell) / 100)}`);
    this.#map.setAttribute("height", `${Math.floor((height * cell) / 100)}`);
    if (this.#followed) this.bringIntoSight(this.#followed);
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#zoom *= factor;
    this.#fit();
  }
}
