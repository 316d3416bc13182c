// The ground: a path for each kind, so that the largest map is still a handful of elements.

import { classes, svg } from "../page.js";
import { patch } from "./tokens.js";

/** @import { Geometry } from "./geometry.js" */

/** @type {Record<string, string>} */
const GROUNDS = { ".": "open", "~": "difficult", "%": "mounts", o: "drop", "#": "wall" };

/** @param {string} mark */
export const groundOf = (mark) => GROUNDS[mark] ?? "high";

/** @param {string[]} rows */
export const groundsOf = (rows) => new Set([...new Set(rows.join(""))].sort().map(groundOf));

/**
 * @param {Ground} ground
 * @param {string | null} picture
 * @param {Geometry} geometry
 */
export function terrain({ rows }, picture, geometry) {
  /** @type {Map<string, Cell[]>} */
  const cells = new Map([...".~%o123456789#"].map((mark) => [mark, []])); // lowest first
  rows.forEach((row, y) => [...row].forEach((mark, x) => cells.get(mark)?.push([x + 1, y + 1])));
  const layers = [...cells].filter(([, its]) => its.length).map(([mark, its]) => layer(mark, its, geometry));
  const { width, height } = geometry;
  const backdrop = picture && [
    svg("image", { href: picture, width, height, preserveAspectRatio: "none" }),
    patch("grid-shadow", cells.get(".") ?? [], geometry),
  ];
  return svg("g", { class: classes(picture && "pictured") }, backdrop, layers, rulers(geometry));
}

/**
 * @param {string} mark
 * @param {Cell[]} cells
 * @param {Geometry} geometry
 */
function layer(mark, cells, geometry) {
  const ground = groundOf(mark);
  const d = cells.map((cell) => geometry.outline(cell)).join("");
  const surface = svg("path", { class: `ground ${ground}`, d });
  const shadow =
    ["wall", "high"].includes(ground) && svg("path", { class: "shadow", d, transform: "translate(4 6)" });
  if (ground !== "high") return [shadow, surface];
  surface.style.setProperty("--height", mark);
  const heights = cells.map((cell) => {
    const [x, y] = geometry.centre(cell);
    return svg("text", { class: "height", x, y, dy: ".35em" }, `▲${mark}`);
  });
  return [shadow, surface, heights];
}

/** @param {Geometry} geometry */
function rulers(geometry) {
  /** @type {(count: number, place: (number: number) => {x: number, y: number}) => SVGElement[]} */
  const numbers = (count, place) =>
    Array.from({ length: count }, (_, index) =>
      svg("text", { dy: ".35em", ...place(index + 1) }, `${index + 1}`),
    );
  const size = Math.min(36, 12 + Math.max(geometry.columns, 1.6 * geometry.rows) * 0.7);
  return svg(
    "g",
    { class: "rulers", "font-size": size },
    numbers(geometry.columns, (x) => ({ x: geometry.centre([x, 1])[0], y: -24 })),
    numbers(geometry.rows, (y) => ({ x: -29, y: geometry.centre([1, y])[1] })),
  );
}
