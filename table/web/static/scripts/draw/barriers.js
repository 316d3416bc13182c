// The walls and doors between cells. A closed door is a solid bar; an open one, a dashed line between jambs.

import { classes, svg, text } from "../page.js";

/** @param {number[][]} ends */
const stretch = ([start, end]) => `M${start}L${end}`;

/** @param {{open: boolean}} door */
export const doorName = (door) => text(door.open ? "open-door" : "closed-door");

/**
 * One path, however many there are.
 * @param {number[][][]} walls the ends of each
 */
export function wallShape(walls) {
  const d = walls.map(stretch).join("");
  return svg("g", { class: "walls" }, svg("path", { class: "casing", d }), svg("path", { d }));
}

/**
 * @param {number[][]} ends
 * @param {boolean} isOpen
 * @param {number} [number] its place among the map's doors
 */
export function doorShape(ends, isOpen, number) {
  const d = stretch(ends);
  return svg(
    "g",
    { class: classes("door", isOpen && "open"), "data-door": number },
    svg("path", { class: isOpen ? "casing" : "frame", d }),
    svg("path", { class: "leaf", d }),
    isOpen && svg("path", { class: "jambs", d: ends.map((end) => `M${end}h0`).join("") }),
    svg("path", { class: "handle", d }),
  );
}
