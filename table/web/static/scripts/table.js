// The table on the screen: which step is shown, and the parts that draw it.

import { Board } from "./draw/board.js";
import { drawCamps, drawOrder } from "./draw/cards.js";
import { Chart } from "./draw/chart.js";
import { Log } from "./draw/log.js";
import { loadPicturesFrom } from "./draw/pictures.js";
import { orderSides } from "./draw/sides.js";
import { drawStanding } from "./draw/standing.js";
import { byId, clamp } from "./page.js";
import { offerThemes } from "./theme.js";
import { Transport } from "./transport.js";

/**
 * @typedef {object} Source
 * @property {Point[]} points the outline of the steps in force
 * @property {Pick<News, "sides" | "revisions"> & {seq?: number}} news
 * @property {(step: number) => Scene | Promise<Scene>} scene
 * @property {(steps: number[]) => Entry[] | Promise<Entry[]>} entries
 * @property {(step: number, keys: Record<string, string>) => object | Promise<object>} map its parts
 * @property {(digest: string) => string | undefined} pictureAddress
 * @property {(error: unknown) => void} fail
 */

export class Table extends EventTarget {
  /**
   * The place in the outline that is shown, or null to follow its end.
   * @type {number | null}
   */
  #place = null;
  #drawing = false;
  #outdated = false;
  /** The newest event that has been drawn, which is what a click means. */
  seq = 0;
  /** @type {Scene} */
  scene = { heading: "", cards: [] };
  /** @type {Entry} */
  entry = { step: 0, rows: [] };

  /** @param {Source} source */
  constructor(source, { opensSteps = false } = {}) {
    super();
    this.source = source;
    this.board = new Board();
    this.chart = new Chart();
    this.log = new Log(opensSteps, () => this.draw());
    this.transport = new Transport(this);
    loadPicturesFrom(source.pictureAddress, () => this.draw());
    offerThemes();
  }

  get last() {
    return this.source.points.length - 1;
  }

  get place() {
    return Math.min(this.#place ?? this.last, this.last);
  }

  get isPast() {
    return this.place < this.last;
  }

  /** @param {number} place */
  goTo(place) {
    this.#place = place < this.last ? clamp(place, 0, this.last) : null;
    this.log.rewind();
    return this.draw();
  }

  /** After the source's outline has changed. */
  update() {
    if (!this.isPast) this.#place = null;
    orderSides(this.source.news.sides);
    this.chart.plot(this.source.points);
    return this.draw();
  }

  /** One drawing at a time: whatever is asked for meanwhile, only the latest is drawn next. */
  async draw() {
    if (this.last < 0) return;
    this.transport.draw();
    this.chart.point(this.place);
    this.#outdated = true;
    if (this.#drawing) return;
    this.#drawing = true;
    try {
      while (this.#outdated) {
        this.#outdated = false;
        await this.#drawPlace(this.place);
      }
    } catch (error) {
      this.source.fail(error);
    } finally {
      this.#drawing = false;
    }
  }

  /** @param {number} place */
  async #drawPlace(place) {
    const [step] = this.source.points[place];
    const { seq = 0, revisions } = this.source.news;
    const latest = place === this.last ? revisions : [];
    const first = this.log.firstPlace(this.source.points, place);
    const steps = this.source.points.slice(first, place + 1).map(([step]) => step);
    const [scene, entries] = await Promise.all([this.source.scene(step), this.source.entries(steps)]);
    const entry = entries[entries.length - 1];
    const revised = await this.source.entries([...entries.flatMap((each) => each.revisions ?? []), ...latest]);
    const map = scene.map && /** @type {MapParts} */ (await this.source.map(step, scene.map));
    this.scene = scene;
    this.entry = entry;
    this.seq = seq;
    drawStanding(scene);
    drawOrder(scene);
    byId("viewport").hidden = byId("map-foot").hidden = !map;
    byId("camps").hidden = Boolean(map);
    if (map) this.board.draw(map, scene, entry);
    else drawCamps(scene, entry);
    this.log.draw([...entries, ...revised].sort((one, other) => one.step - other.step), first > 0);
    document.body.dataset.step = `${step}`;
    this.dispatchEvent(new Event("drawn"));
  }
}
