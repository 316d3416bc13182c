// A combatant as it is read from across a room.

import { healthLine, healthText } from "../draw/cards.js";
import { emblem, sideClass } from "../draw/sides.js";
import { classes, html } from "../page.js";

/** @param {string} status */
const withoutAside = (status) => status.replace(/ \([^()]*\)$/, "");

/**
 * @param {Card} card
 * @param {Scene} scene
 */
export function tile(card, scene) {
  const isActive = card.name === scene.active;
  const isBare = card.hp == null && !card.statuses;
  return html(
    "li",
    {
      class: classes("tile", sideClass(card.side), isActive && "active", card.down && "down", isBare && "bare"),
      "data-name": card.name,
      "aria-current": isActive || null,
    },
    emblem(card),
    html("bdi", { class: "name" }, card.name),
    html("span", { class: classes("figure", card.hp == null && "tally") }, healthText(card)),
    html("span", { class: "state" }, card.statuses?.map(withoutAside).join(", ")),
    healthLine(card),
  );
}
