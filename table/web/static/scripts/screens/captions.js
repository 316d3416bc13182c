// What the television and the overlay both say: whose turn it is, and the last blow.

import { emblem } from "../draw/sides.js";
import { byId, html, put, text } from "../page.js";

const SMALL_PRINT = ["roll", "part", "detail", "turn", "round", "note"];
const FOREMOST = ["line", "harm felled", "harm"]; // where not all fit
const MOST_ROWS = 4;

/** @param {Scene} scene */
export function drawTurn(scene) {
  /** @type {(kind: string, name?: string) => Element | undefined} */
  const caption = (kind, name) => {
    const card = scene.cards.find((each) => each.name === name);
    return card && html("p", { class: kind }, emblem(card), html("small", {}, text(kind)), html("bdi", {}, name));
  };
  put(
    byId("turn"),
    html("strong", { class: "heading" }, scene.heading),
    scene.outcome
      ? html("strong", { class: "outcome" }, scene.outcome)
      : [caption("up", scene.active), caption("up-next", scene.next)],
  );
}

/** @param {Entry | undefined} entry */
export function drawBlow(entry) {
  const rows = (entry?.rows ?? []).filter(([style]) => !SMALL_PRINT.includes(style));
  if (entry?.felled) rows.push(["harm felled", text("felled", { names: entry.felled.join(", ") })]);
  const rank = (/** @type {Row} */ [style]) => [...FOREMOST, style].indexOf(style);
  if (rows.length > MOST_ROWS) rows.sort((one, other) => rank(one) - rank(other));
  const shown = rows.slice(0, MOST_ROWS).map(([style, words]) => html("span", { class: style }, words));
  put(byId("last-blow"), shown, rows.length > MOST_ROWS && html("span", {}, "…"));
}
