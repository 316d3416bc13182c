// Health over time: a bold line for each side and a fine one for each combatant, with the rounds marked.

import { around, byId, classes, html, put, svg, text } from "../page.js";
import { emblem, piece, sideClass, sideName } from "./sides.js";

/**
 * @typedef {{place: number, lost: number | null, whole: number | null, shown: string | null}} Reading
 * @typedef {{side: string, name: string | null, look: string, values: Reading[]}} Series
 */

const INSET = { side: 9, top: 24, bottom: 14 };
const ROUND_LABEL_PIXELS = 56;

export class Chart {
  #chart = byId("chart");
  #needle = svg("g", { class: "needle" });
  /** @type {Point[]} */
  #points = [];
  /** @type {Series[]} */
  #sides = [];
  /** @type {Series[]} */
  #combatants = [];
  /** Where full health is not known, a dashed line falls with the damage taken, to this scale. */
  #worst = 1;
  #place = 0;
  #box = { width: 0, height: 0 };

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#chart);
    for (const kind of ["pointerover", "focusin"]) {
      document.addEventListener(kind, (event) => this.#pickOut(around(event, "[data-name]")?.dataset.name));
    }
  }

  /** @param {Point[]} points */
  plot(points) {
    /** @type {Map<string, Series>} */
    const series = new Map();
    points.forEach(([, , levels], place) => {
      for (const [side, name, lost, whole, shown] of levels) {
        const key = JSON.stringify([side, name]);
        if (!series.has(key)) series.set(key, { side, name, look: sideClass(side), values: [] });
        series.get(key)?.values.push({ place, lost, whole, shown });
      }
    });
    this.#points = points;
    this.#sides = [...series.values()].filter(({ name }) => name === null);
    this.#combatants = [...series.values()].filter(({ name }) => name !== null);
    const tallies = [...series.values()].flatMap(({ values }) => values.filter(({ whole }) => !whole));
    this.#worst = 1.5 * tallies.reduce((most, { lost }) => Math.max(most, lost ?? 0), 20);
    this.#draw();
  }

  /** @param {number} place */
  point(place) {
    this.#place = place;
    const x = this.#x(place);
    const { width, height } = this.#box;
    // A line is picked out by its card's name, which a `rename` changes from one step on.
    this.#chart.querySelectorAll(".one").forEach((line, index) => {
      const { name, values } = this.#combatants[index];
      line.setAttribute("data-of", `${values.findLast((value) => value.place <= place)?.shown ?? name}`);
    });
    const sides = this.#sides.flatMap(({ side, values }) => {
      const level = values.findLast((value) => value.place <= place);
      return level?.lost == null ? [] : [{ side, lost: level.lost, whole: level.whole }];
    });
    put(
      this.#needle,
      svg("rect", { x, width: Math.max(0, width - x), height }),
      svg("path", { d: `M${x} ${INSET.top - 4}V${height - INSET.bottom / 2}` }),
      sides.map((level) =>
        svg("g", { transform: `translate(${x} ${this.#y(level)}) scale(.2)` }, piece(level)),
      ),
    );
    put(
      byId("sides"),
      sides.map(({ side, lost, whole }) => {
        const figure = whole ? `${whole - lost}/${whole}` : text("taken", { amount: lost });
        return html("li", {}, emblem({ side }), html("bdi", {}, sideName(side)), html("span", {}, figure));
      }),
    );
  }

  /** @param {{lost: number, whole: number | null}} level */
  #y({ lost, whole }) {
    return (
      INSET.top +
      ((this.#box.height - INSET.top - INSET.bottom) * lost) / (whole ?? this.#worst)
    ).toFixed(1);
  }

  /** @param {number} place */
  #x(place) {
    return +(
      INSET.side +
      ((this.#box.width - 2 * INSET.side) * place) / Math.max(1, this.#points.length - 1)
    ).toFixed(1);
  }

  #draw() {
    this.#box = this.#chart.getBoundingClientRect();
    const lines = [this.#lines(this.#combatants, "one"), this.#lines(this.#sides, "all")];
    put(this.#chart, this.#rounds(), lines, this.#needle);
    this.point(this.#place);
  }

  #rounds() {
    /** @type {SVGElement[]} */
    const marks = [];
    let free = 0;
    this.#points.forEach(([, round], place) => {
      const x = this.#x(place);
      if (round === null || round === this.#points[place - 1]?.[1] || x < free) return;
      free = x + ROUND_LABEL_PIXELS + 8 * `${round}`.length;
      marks.push(svg("path", { d: `M${x} 2V${this.#box.height - INSET.bottom}` }));
      if (free < this.#box.width + 20) marks.push(svg("text", { x: x + 4, y: 12 }, text("round", { round })));
    });
    const caption = svg("text", { x: INSET.side + 4, y: this.#box.height - INSET.bottom - 5 }, text("chart"));
    return svg("g", { class: "rounds" }, marks, caption);
  }

  /**
   * @param {Series[]} series
   * @param {string} kind
   */
  #lines(series, kind) {
    return series.map(({ look, values }) => {
      const stretches = values.map(({ place, lost, whole }, index) => {
        if (lost === null) return "";
        const y = this.#y({ lost, whole });
        const start = values[index - 1]?.lost == null ? `M${this.#x(place)} ${y}` : `V${y}`;
        return `${start}H${this.#x(values[index + 1]?.place ?? this.#points.length - 1)}`;
      });
      const isTally = values.some(({ lost, whole }) => lost !== null && !whole);
      return svg("path", {
        class: classes("series", kind, look, isTally && "tally"),
        d: stretches.join(""),
      });
    });
  }

  /** @param {string} [name] */
  #pickOut(name) {
    for (const line of this.#chart.querySelectorAll(".one"))
      line.classList.toggle("picked", line.getAttribute("data-of") === name);
  }
}
