// The line that each of the map's tools makes of a stroke.

import { byId } from "../page.js";

/** @import { Panel } from "./panel.js" */
/** @import { Stroke, Tool } from "./strokes.js" */

// Clockwise from the east, as angles run on a screen.
const SQUARE_EDGES = ["east", "south", "west", "north"];
const HEX_EDGES = ["east", "south-east", "south-west", "west", "north-west", "north-east"];

/** @type {(one: Cell, other: Cell) => boolean} */
const isSame = (one, other) => `${one}` === `${other}`;

/** @type {(one: number, other: number) => number[]} */
const between = (one, other) =>
  Array.from({ length: Math.abs(one - other) + 1 }, (_, offset) => Math.min(one, other) + offset);

/**
 * @param {Panel} panel
 * @returns {Record<string, Tool>} by the value of its radio button
 */
export function toolsOf(panel) {
  const { words, grounds } = panel.form;
  const geometry = () => panel.table.board.geometry;

  /** @param {Stroke} stroke */
  function place({ from, to, card }) {
    if (!card?.at || isSame(from, to)) return "";
    // A large one keeps the cell by which it was picked up under the pointer.
    const [start, end, at] = [from, to, card.at].map((cell) => geometry().centre(cell));
    const cell = card.footprint && geometry().cellAt(at[0] + end[0] - start[0], at[1] + end[1] - start[1]);
    return `${words.place} ${card.typed} ${cell ?? to}`;
  }

  /** @param {Stroke} stroke */
  function door({ from, point }) {
    const [x, y] = geometry().centre(from);
    if (point[0] === x && point[1] === y) return "";
    const drawn = geometry();
    const edges = "isHex" in drawn && drawn.isHex ? HEX_EDGES : SQUARE_EDGES;
    const turns = Math.atan2(point[1] - y, point[0] - x) / (2 * Math.PI) + 1;
    return `${words.door} ${from} ${words[edges[Math.round(turns * edges.length) % edges.length]]} ${words.closed}`;
  }

  /** @type {(ground: () => string) => Tool} */
  const brush = (ground) => ({
    cells: ({ from, to }) => between(from[0], to[0]).flatMap((x) => between(from[1], to[1]).map((y) => [x, y])),
    line: ({ from, to }) => `${words.paint} ${ground()} ${from}${isSame(from, to) ? "" : ` ${words.to} ${to}`}`,
  });

  return {
    ...Object.fromEntries(Object.entries(grounds).map(([ground, word]) => [ground, brush(() => word)])),
    high: brush(() => byId("height").value),
    place: { needsCard: true, cells: ({ from }) => [from], line: place },
    door: { cells: ({ from }) => [from], line: door },
  };
}
