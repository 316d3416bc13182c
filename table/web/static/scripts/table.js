// The table on the screen: which step is shown, and the parts that draw it.
//
// A source has `points`, the outline of the steps in force, and gives `scene(step)`, `entries(steps)`,
// `map(step, keys)` for the parts that a scene names, and `pictureAddress(digest)`.

import { Board } from "./draw/board.js";
import { drawCamps, drawOrder } from "./draw/cards.js";
import { Chart } from "./draw/chart.js";
import { Log } from "./draw/log.js";
import { loadPicturesFrom } from "./draw/pictures.js";
import { drawStanding } from "./draw/standing.js";
import { byId, clamp } from "./page.js";
import { offerThemes } from "./theme.js";
import { Transport } from "./transport.js";

export class Table extends EventTarget {
  /** The place in the outline that is shown, or null to follow its end. */
  #place = null;
  #drawing = false;
  #outdated = false;
  scene = null;

  constructor(source, { correctable = false } = {}) {
    super();
    this.source = source;
    this.board = new Board();
    this.chart = new Chart();
    this.log = new Log(correctable, () => this.draw());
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

  goTo(place) {
    this.#place = place < this.last ? clamp(place, 0, this.last) : null;
    this.log.rewind();
    return this.draw();
  }

  /** After the source's outline has changed. */
  update() {
    if (!this.isPast) this.#place = null;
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

  async #drawPlace(place) {
    const first = Math.max(0, place + 1 - this.log.length);
    const steps = this.source.points.slice(first, place + 1).map(([step]) => step);
    const [scene, entries] = await Promise.all([this.source.scene(steps.at(-1)), this.source.entries(steps)]);
    const entry = entries.at(-1);
    const map = scene.map && (await this.source.map(entry.step, scene.map));
    this.scene = scene;
    drawStanding(scene);
    drawOrder(scene);
    byId("viewport").hidden = byId("map-foot").hidden = !map;
    byId("camps").hidden = Boolean(map);
    if (map) this.board.draw(map, scene, entry);
    else drawCamps(scene, entry);
    this.log.draw(entries, first > 0);
    document.body.dataset.step = entry.step;
    this.dispatchEvent(new Event("drawn"));
  }
}
