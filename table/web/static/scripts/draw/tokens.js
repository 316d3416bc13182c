// What stands and lies on the map, and the marks of the step that is shown.

import { classes, svg } from "../page.js";
import { healthBar, healthText } from "./cards.js";
import { cellsOf } from "./geometry.js";
import { piece, sideClass } from "./sides.js";

const MARKERS = { weapon: "M-13 13L13-13M-13 3L-3 13", danger: "M0-12V3M0 11v1" };

export const translation = ([x, y]) => `translate(${x} ${y})`;

/** A little less than its footprint, which shows around it. */
export const scaleOf = (card) => cellsOf(card).length ** 0.4;

/** A token's parts, around 0,0. */
export function tokenParts(card, isActive) {
  const count = card.down ? 0 : (card.statuses?.length ?? 0);
  const tally = card.hp == null && healthText(card);
  return [
    svg("title", {}, [card.name, healthText(card), ...(card.statuses ?? [])].filter(Boolean).join(" · ")),
    svg("circle", { class: classes("halo", isActive && "active"), r: 52 }),
    piece(card),
    !card.down && healthBar(card, { x: -36, y: 33, width: 72, height: 13, rx: 5 }),
    tally && badge("tally", [0, 39], tally),
    count > 0 &&
      badge("afflicted", [31, -33], count > 1 ? `${count}` : [...card.statuses[0].replace(/^"/, "")][0]),
  ];
}

function badge(kind, place, label) {
  const width = Math.max(30, 14 * label.length + 12);
  return svg(
    "g",
    { class: `badge ${kind}`, transform: translation(place) },
    svg("rect", { x: -width / 2, y: -15, width, height: 30, rx: 15 }),
    svg("text", { dy: ".35em" }, label.toUpperCase()),
  );
}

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

/** The cells that the large ones cover. */
export const footprints = (placed, geometry) =>
  [...placed.values()]
    .filter((card) => card.footprint)
    .map((card) => patch(`footprint ${sideClass(card.side)}`, card.footprint, geometry));

export const patch = (kind, cells, geometry) =>
  svg("path", { class: kind, d: cells.map((cell) => geometry.outline(cell)).join("") });

/** Paths walked, which go under the tokens. `placed` has the cards that are on the map, by name. */
export function trails(entry, placed, geometry) {
  return (entry.trails ?? [])
    .filter(([name]) => placed.has(name))
    .map(([name, cells]) =>
      svg(
        "g",
        { class: `trail ${sideClass(placed.get(name).side)}` },
        cells.map((cell) => svg("circle", { r: 10, transform: translation(geometry.centre(cell)) })),
      ),
    );
}

/** Blows and changes of health, which go over them. */
export function strokes(entry, placed, geometry) {
  const centre = (name) => geometry.middle(placed.get(name));
  const radius = (name) => 36 * scaleOf(placed.get(name));
  const blows = (entry.blows ?? [])
    .filter(([actor, target]) => placed.has(actor) && placed.has(target))
    .map(([actor, target, told]) => {
      const [[x1, y1], [x2, y2]] = [centre(actor), centre(target)];
      const length = Math.hypot(x2 - x1, y2 - y1) || 1;
      const along = (way) => [x1 + ((x2 - x1) * way) / length, y1 + ((y2 - y1) * way) / length];
      return svg("path", {
        class: classes("blow", !told && "missed"),
        d: `M${along(radius(actor))}L${along(length - radius(target))}`,
      });
    });
  const changes = Object.entries(entry.changes ?? {})
    .filter(([name]) => placed.has(name))
    .map(([name, change]) => {
      const [x, y] = centre(name);
      return svg(
        "text",
        { class: classes("change", change.startsWith("+") && "healed"), x, y: y - radius(name) - 14 },
        change,
      );
    });
  return [blows, changes];
}
