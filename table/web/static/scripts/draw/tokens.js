// What stands and lies on the map, and the marks of the step that is shown.

import { classes, svg } from "../page.js";
import { healthBar, healthText } from "./cards.js";
import { cellsOf } from "./geometry.js";
import { piece, sideClass } from "./sides.js";

/** @typedef {import("./geometry.js").Geometry | import("./track.js").Track} Surface */

const MARKERS = { weapon: "M-13 13L13-13M-13 3L-3 13", danger: "M0-12V3M0 11v1" };

/** @param {number[]} point */
export const translation = ([x, y]) => `translate(${x} ${y})`;

/**
 * A little less than its footprint, which shows around it.
 * @param {Placed} card
 */
export const scaleOf = (card) => cellsOf(card).length ** 0.4;

/**
 * A token's parts, around 0,0.
 * @param {Placed} card
 * @param {boolean} isActive
 */
export function tokenParts(card, isActive) {
  const statuses = card.down ? [] : (card.statuses ?? []);
  const count = statuses.length;
  const tally = card.hp == null && healthText(card);
  return [
    svg("title", {}, [card.name, healthText(card), ...(card.statuses ?? [])].filter(Boolean).join(" · ")),
    svg("circle", { class: classes("halo", isActive && "active"), r: 52 }),
    piece(card),
    !card.down && healthBar(card, { x: -36, y: 33, width: 72, height: 13, rx: 5 }),
    tally && badge("tally", [0, 39], tally),
    count > 0 &&
      badge("afflicted", [31, -33], count > 1 ? `${count}` : [...statuses[0].replace(/^"/, "")][0]),
  ];
}

/**
 * @param {string} kind
 * @param {number[]} place
 * @param {string} label
 */
function badge(kind, place, label) {
  const width = Math.max(30, 14 * label.length + 12);
  return svg(
    "g",
    { class: `badge ${kind}`, transform: translation(place) },
    svg("rect", { x: -width / 2, y: -15, width, height: 30, rx: 15 }),
    svg("text", { dy: ".35em" }, label.toUpperCase()),
  );
}

/**
 * @param {Marker} marker
 * @param {Surface} geometry
 */
export function marker({ at, kind, text: words }, geometry) {
  const [x, y] = geometry.centre(at);
  return svg(
    "g",
    { class: `marker ${kind}`, transform: translation([x - 30, kind === "danger" ? y - 30 : y + 14]) },
    svg("title", {}, words),
    svg("circle", { r: 21 }),
    svg("path", { d: MARKERS[kind] }),
  );
}

/**
 * The cells that the large ones cover.
 * @param {Map<string, Placed>} placed
 * @param {Surface} geometry
 */
export const footprints = (placed, geometry) =>
  [...placed.values()].map(
    ({ side, footprint }) => footprint && patch(`footprint ${sideClass(side)}`, footprint, geometry),
  );

/** @type {(kind: string | null, cells: Cell[], geometry: Surface) => SVGPathElement} */
export const patch = (kind, cells, geometry) =>
  svg("path", { class: kind, d: cells.map((cell) => geometry.outline(cell)).join("") });

/**
 * Paths walked, which go under the tokens. `placed` has the cards that are on the map, by name.
 * @param {Entry} entry
 * @param {Map<string, Placed>} placed
 * @param {Surface} geometry
 */
export function trails(entry, placed, geometry) {
  return entry.trails?.map(([name, cells]) => {
    const card = placed.get(name);
    const dots = cells.map((cell) => svg("circle", { r: 10, transform: translation(geometry.centre(cell)) }));
    return card && svg("g", { class: `trail ${sideClass(card.side)}` }, dots);
  });
}

/**
 * Blows and changes of health, which go over them.
 * @param {Entry} entry
 * @param {Map<string, Placed>} placed
 * @param {Surface} geometry
 */
export function strokes(entry, placed, geometry) {
  /** @param {Placed} card */
  const radius = (card) => 36 * scaleOf(card);
  const blows = entry.blows?.map(([by, at, told]) => {
    const [actor, target] = [placed.get(by), placed.get(at)];
    if (!actor || !target) return null;
    const [[x1, y1], [x2, y2]] = [geometry.middle(actor), geometry.middle(target)];
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    /** @param {number} way */
    const along = (way) => [x1 + ((x2 - x1) * way) / length, y1 + ((y2 - y1) * way) / length];
    return svg("path", {
      class: classes("blow", !told && "missed"),
      d: `M${along(radius(actor))}L${along(length - radius(target))}`,
    });
  });
  const changes = Object.entries(entry.changes ?? {}).map(([name, change]) => {
    const card = placed.get(name);
    if (!card) return null;
    const [x, y] = geometry.middle(card);
    const look = classes("change", change.startsWith("+") && "healed");
    return svg("text", { class: look, x, y: y - radius(card) - 14 }, change);
  });
  return [blows, changes];
}
