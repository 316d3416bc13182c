// A seat's own characters, pinned above the rest. They show the present, also while the past is looked at.

import { button } from "../desk/widgets.js";
import { healthLine, healthText } from "../draw/cards.js";
import { emblem } from "../draw/sides.js";
import { byId, classes, html, refill } from "../page.js";

/**
 * Only the chosen one has its details, so that several leave room for the page.
 * @param {SeatTable} seat
 * @param {string | null} chosen
 * @param {(name: string) => void} choose
 */
export function drawCharacters({ scene, characters }, chosen, choose) {
  const items = characters.map(({ name, budget, counters }) => {
    const card = scene.cards.find((each) => each.name === name);
    if (!card) return null;
    const attributes = { class: classes("character", card.down && "down"), "aria-pressed": name === chosen };
    const details = [tags("left", budget), tags("borne", card.statuses), tags("counter", counters)];
    return [
      html("li", {}, button(attributes, () => choose(name), summaryOf(card))),
      name === chosen && html("li", { class: "details", tabindex: 0 }, details),
    ];
  });
  refill(byId("characters"), items);
}

/** @type {(kind: string, all?: string[]) => HTMLElement[]} */
const tags = (kind, all = []) => all.map((words) => html("span", { class: kind }, words));

/** @param {Card} card */
const summaryOf = (card) => [
  emblem(card),
  html("bdi", {}, card.name),
  html("span", { class: "figure" }, healthText(card)),
  healthLine(card),
];
