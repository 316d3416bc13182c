// What the marks on the map mean: only those that are on it.

import { html, svg, text } from "../page.js";
import { doorName, doorShape, wallShape } from "./barriers.js";
import { groundsOf } from "./terrain.js";

const ACROSS = [
  [12, 35],
  [58, 35],
];

/**
 * @param {MapParts} map
 * @param {boolean} hasArea
 */
export function legend({ ground, walls, doors }, hasArea) {
  /** @param {string} kind */
  const swatch = (kind) => svg("rect", { class: kind, width: 70, height: 70 });
  /** @type {(shape: SVGElement, name: string) => HTMLElement} */
  const item = (shape, name) =>
    html("li", {}, svg("svg", { viewBox: "0 0 70 70", "aria-hidden": true }, shape), name);
  return [
    [...groundsOf(ground.rows)]
      .filter((kind) => kind !== "open")
      .map((kind) => item(swatch(`ground ${kind}`), text(kind))),
    walls.length > 0 && item(wallShape([ACROSS]), text("thin-wall")),
    [false, true]
      .filter((open) => doors.some((door) => door.open === open))
      .map((open) => item(doorShape(ACROSS, open), doorName({ open }))),
    hasArea && item(swatch("area"), text("area")),
  ];
}
