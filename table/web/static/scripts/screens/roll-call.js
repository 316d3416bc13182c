// The order of play on a screen that cannot scroll.

import { byId, html, put, text } from "../page.js";
import { tile } from "./tiles.js";

const BESIDE_A_MAP = { columns: 2, rows: 15, fewRows: 10 };
const ALONE = { columns: 4, rows: 12, fewRows: 5 };

/**
 * @param {Scene} scene
 * @param {boolean} hasMap
 */
export function drawRollCall(scene, hasMap) {
  const room = hasMap ? BESIDE_A_MAP : ALONE;
  const shown = thoseWhoFit(scene, room.columns * room.rows);
  const others = scene.cards.length - shown.length;
  const columns = Math.min(room.columns, Math.ceil(shown.length / room.fewRows)) || 1;
  const { style } = document.documentElement;
  style.setProperty("--columns", `${columns}`);
  style.setProperty("--rows", `${Math.ceil(shown.length / columns) || 1}`);
  const tiles = shown.map((card) => tile(card, scene));
  put(
    byId("roll-call"),
    tiles.length ? html("ol", { class: columns > 1 ? null : "few" }, tiles) : html("p", { class: "nobody" }, text("nobody")),
    others > 0 && html("p", { class: "others" }, text("others", { count: others })),
  );
}

/**
 * The party, and as many as there is room for from whoever is up onwards.
 * @param {Scene} scene
 * @param {number} most
 */
function thoseWhoFit({ cards, active }, most) {
  const first = Math.max(0, cards.findIndex((card) => card.name === active));
  const coming = [...cards.slice(first), ...cards.slice(0, first)];
  const wanted = new Set([...coming.slice(0, 1), ...coming.filter((card) => card.party), ...coming]);
  const kept = new Set([...wanted].slice(0, most));
  return cards.filter((card) => kept.has(card));
}
