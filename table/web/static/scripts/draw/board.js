// The map: its size on the screen, its tokens, and the cell that the pointer or the keyboard is on.

import { byId, clamp, put, svg, text } from "../page.js";
import { Geometry } from "./geometry.js";
import { groundOf, legend, terrain } from "./terrain.js";
import { marker, strokes, tokenParts, trails, translation } from "./tokens.js";

const MARGIN = { before: 58, after: 16 }; // the rulers stand in the first
const CELL_PIXELS = { least: 22, most: 130 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** What choosing a cell does, and how to say so beforehand. Both get the cell and the card on it. */
  onChoose = () => {};
  describeChoice = () => "";

  #map = byId("map");
  #viewport = byId("viewport");
  #layers = { under: svg("g", {}), tokens: svg("g", {}), over: svg("g", { class: "over" }) };
  #cursor = svg("path", { class: "cursor" });
  #tokens = new Map(); // kept from scene to scene, so that they glide
  #placed = new Map();
  #zoom = 1;
  #pointed = null;
  #followed = null;
  #board;
  #geometry;
  #size;

  constructor(board) {
    this.#board = board;
    const geometry = (this.#geometry = new Geometry(board));
    this.#size = [geometry.width, geometry.height].map((length) => length + MARGIN.before + MARGIN.after);
    this.#map.setAttribute("viewBox", [-MARGIN.before, -MARGIN.before, ...this.#size].join(" "));
    this.#viewport.style.setProperty("--shape", this.#size.join("/"));
    this.#viewport.style.setProperty("--least-height", `${(this.#size[1] * CELL_PIXELS.least) / 100}px`);
    put(this.#map, terrain(board, geometry), this.#cursor, Object.values(this.#layers));
    put(byId("legend"), legend(board));

    new ResizeObserver(() => this.#fit()).observe(this.#viewport, { box: "border-box" });
    byId("zoom-in").addEventListener("click", () => this.#zoomBy(1.4));
    byId("zoom-out").addEventListener("click", () => this.#zoomBy(1 / 1.4));
    this.#map.addEventListener("pointermove", (event) => this.#point(this.#cellUnder(event)));
    this.#map.addEventListener("pointerleave", () => this.#point(null));
    this.#map.addEventListener("blur", () => this.#point(null));
    this.#map.addEventListener("click", (event) => this.#choose(this.#cellUnder(event), event));
    this.#map.addEventListener("keydown", (event) => this.#press(event));
  }

  draw(scene, entry) {
    const geometry = this.#geometry;
    this.#placed = new Map(scene.cards.filter((card) => card.at).map((card) => [card.name, card]));
    for (const [name, token] of this.#tokens) {
      if (!this.#placed.has(name) && this.#tokens.delete(name)) token.remove();
    }
    for (const [name, card] of this.#placed) {
      if (!this.#tokens.has(name)) this.#tokens.set(name, svg("g", { class: "token", "data-name": name }));
      const token = this.#tokens.get(name);
      token.setAttribute("transform", translation(geometry.centre(card.at)));
      put(token, tokenParts(card, name === scene.active));
      if (!token.isConnected) this.#layers.tokens.append(token);
    }
    put(this.#layers.under, trails(entry, this.#placed, geometry));
    const markers = (scene.markers ?? []).map((each) => marker(each, geometry));
    put(this.#layers.over, markers, strokes(entry, this.#placed, geometry));
    const followed = this.#placed.get(scene.active)?.at;
    if (followed && `${followed}` !== `${this.#followed}`) this.#bringIntoSight((this.#followed = followed));
    this.#point(this.#pointed);
  }

  /** The whole map if its cells can still be read; otherwise it scrolls. */
  #fit() {
    const [width, height] = this.#size;
    const whole = 100 * Math.min(this.#viewport.offsetWidth / width, this.#viewport.offsetHeight / height);
    const usual = clamp(whole, CELL_PIXELS.least, CELL_PIXELS.most);
    const cell = clamp(usual * this.#zoom, Math.min(whole, usual), CELL_PIXELS.most);
    this.#zoom = cell / usual;
    this.#map.setAttribute("width", Math.floor((width * cell) / 100));
    this.#map.setAttribute("height", Math.floor((height * cell) / 100));
    if (this.#followed) this.#bringIntoSight(this.#followed);
  }

  #zoomBy(factor) {
    this.#zoom *= factor;
    this.#fit();
  }

  #bringIntoSight(cell) {
    const { x, y } = new DOMPoint(...this.#geometry.centre(cell)).matrixTransform(this.#map.getScreenCTM());
    const { left, top, width, height } = this.#viewport.getBoundingClientRect();
    const [dx, dy] = [x - left - width / 2, y - top - height / 2];
    if (Math.abs(dx) > 0.4 * width || Math.abs(dy) > 0.4 * height) this.#viewport.scrollBy(dx, dy);
  }

  #cellUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#map.getScreenCTM().inverse());
    return this.#geometry.cellAt(x, y);
  }

  #cardOn(cell) {
    return [...this.#placed.values()].find((card) => `${card.at}` === `${cell}`);
  }

  #point(cell) {
    this.#pointed = cell;
    this.#cursor.setAttribute("d", cell ? this.#geometry.outline(cell) : "");
    const words = cell ? this.#describe(cell) : "";
    if (byId("pointed").textContent !== words) byId("pointed").textContent = words;
  }

  #describe(cell) {
    const ground = groundOf(this.#board.rows[cell[1] - 1][cell[0] - 1]);
    const card = this.#cardOn(cell);
    const choice = this.describeChoice(cell, card);
    return [`${cell}`, ground !== "open" && text(ground), card?.name, choice && `→ ${choice}`]
      .filter(Boolean)
      .join(" · ");
  }

  #choose(cell, event) {
    if (cell) this.onChoose(cell, this.#cardOn(cell), event);
  }

  #press(event) {
    const move = ARROWS[event.key];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    if (!move) return this.#choose(this.#pointed, event);
    const [x, y] = this.#pointed ?? this.#followed ?? [1, 1];
    this.#point(this.#geometry.within([x + move[0], y + move[1]]));
    this.#bringIntoSight(this.#pointed);
  }
}
