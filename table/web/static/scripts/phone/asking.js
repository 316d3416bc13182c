// Above a question, the end of the step that asked it: on a phone, the log is out of sight.

import { rowsOf } from "../draw/log.js";
import { byId, html, put } from "../page.js";

/** @import { Table } from "../table.js" */
/** @import { SeatLive } from "./seat-live.js" */

const MOST_ROWS = 2; // after its line

/**
 * @param {Table} table
 * @param {SeatLive} live
 */
export function showAsking(table, live) {
  const holder = html("div", { id: "asking" });
  byId("question").prepend(holder);
  table.addEventListener("drawn", () => {
    const [line, ...rest] = table.entry.rows;
    const asks = live.seat.is_asked && rest.at(-1)?.[0] === "question"; // a private question is in no step
    const isChoice = table.scene.question?.options.length; // dice need the room for a keypad
    const told = isChoice ? rest.filter(([style]) => style !== "question" && style !== "detail") : [];
    put(holder, asks && rowsOf([line, ...told.slice(-MOST_ROWS)]));
  });
}
