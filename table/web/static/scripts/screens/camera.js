// Which part of the map fills the television. Lengths are the map's, 100 to a cell.

import { byId, clamp } from "../page.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Shot */

const GOOD_CELL_PIXELS = 44; // it comes no closer than this, unless the whole map does
const FAR_CELL_PIXELS = 40; // below this a token has no room for its badges
const ELBOW_ROOM = 250;
const EDGE = 50; // beyond the map, for its rulers and for labels
const SLACK = 1.3; // how much wider than needed a shot may stay, so that not every move shifts it

export class Camera {
  #map = byId("map");
  /** @type {Shot | undefined} */
  #shot;

  /**
   * @param {{width: number, height: number}} drawing
   * @param {number[][]} points all that must be in sight
   */
  aim(drawing, points) {
    const screen = this.#map.getBoundingClientRect();
    const across = extent(points.map(([x]) => x), drawing.width);
    const down = extent(points.map(([, y]) => y), drawing.height);
    /** @type {(width: number, height: number) => number} */
    const scaleFor = (width, height) => Math.min(screen.width / width, screen.height / height);
    const whole = scaleFor(drawing.width + 2 * EDGE, drawing.height + 2 * EDGE);
    const scale = Math.max(whole, Math.min(scaleFor(across.length, down.length), GOOD_CELL_PIXELS / 100));
    const [width, height] = [screen.width / scale, screen.height / scale];
    const wanted = { x: start(across, width, drawing.width), y: start(down, height, drawing.height), width, height };
    const shot = this.#shot && scale > whole && stillServes(this.#shot, wanted, points) ? this.#shot : wanted;

    this.#shot = shot;
    const pixel = 1 / scaleFor(shot.width, shot.height);
    this.#map.setAttribute("viewBox", `${shot.x} ${shot.y} ${shot.width} ${shot.height}`);
    this.#map.style.setProperty("--pixel", `${pixel}px`);
    this.#map.classList.toggle("far", 100 / pixel < FAR_CELL_PIXELS);
  }
}

/**
 * Along one axis, the stretch that holds these places. With none, it is the whole.
 * @param {number[]} places
 * @param {number} whole
 */
function extent(places, whole) {
  const all = places.length ? places : [0, whole];
  const from = Math.max(-EDGE, Math.min(...all) - ELBOW_ROOM);
  const to = Math.min(whole + EDGE, Math.max(...all) + ELBOW_ROOM);
  return { middle: (from + to) / 2, length: to - from };
}

/**
 * Where a shot of this length begins: around the middle, but not off the map.
 * @type {(stretch: {middle: number}, length: number, whole: number) => number}
 */
const start = ({ middle }, length, whole) =>
  length >= whole + 2 * EDGE ? (whole - length) / 2 : clamp(middle - length / 2, -EDGE, whole + EDGE - length);

/** @type {(shot: Shot, wanted: Shot, points: number[][]) => boolean} */
const stillServes = ({ x, y, width, height }, wanted, points) =>
  width <= wanted.width * SLACK &&
  points.every(([px, py]) => px >= x + 100 && px <= x + width - 100 && py >= y + 100 && py <= y + height - 100);
