// What a line would do, drawn under the tokens: the cells in reach, an area, and the way of a move.

import { svg } from "../page.js";
import { patch } from "./tokens.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Track } from "./track.js" */

/**
 * @param {Cell[]} reach
 * @param {Preview} preview
 * @param {Placed | undefined} actor
 * @param {Geometry | Track} geometry
 */
export function plan(reach, { area, way }, actor, geometry) {
  const stops = actor && way && [actor.at, ...way].map((cell) => geometry.centre(cell));
  return [
    reach.length > 0 && patch("reach", reach, geometry),
    area && patch("area", area, geometry),
    stops && svg("path", { class: "way", d: `M${stops.join("L")}` }),
  ];
}
