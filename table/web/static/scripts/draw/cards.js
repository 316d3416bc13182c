// Combatants as cards: in the order of play, and side by side where there is no map.

import { byId, clamp, classes, html, refill, svg, text } from "../page.js";
import { emblem, sideClass, sideName } from "./sides.js";

/** @import { Child } from "../page.js" */

const isMaster = document.documentElement.classList.contains("master");
const HANDFUL = 6;
const CROWD = 12;
const CARDS_A_COLUMN = 9;

/** @param {Card} card */
export const healthText = ({ hp, max_hp: most, taken }) =>
  hp == null ? (taken ? `−${taken}` : "") : `${hp}`.replace("-", "−") + (most ? `/${most}` : "");

/**
 * A bar of the given box, if health is known.
 * @param {Card} card
 * @param {{width: number} & Record<string, number>} box
 */
export function healthBar({ hp, max_hp: most }, box) {
  if (hp == null || !most) return null;
  const share = clamp(hp / most, 0, 1);
  const level = share > 0.5 ? "hale" : share > 0.25 ? "hurt" : "grave";
  return svg(
    "g",
    { class: `health ${level}` },
    svg("rect", { ...box, class: "whole" }),
    svg("rect", { ...box, class: "left", width: box.width * share }),
  );
}

/**
 * That bar for a card, where it takes whatever size the styles give it.
 * @param {Card} card
 */
export function healthLine(card) {
  const bar = healthBar(card, { width: 100, height: 4 });
  return bar && svg("svg", { class: "bar", viewBox: "0 0 100 4", preserveAspectRatio: "none", "aria-hidden": true }, bar);
}

/** @param {Scene} scene */
export function drawOrder(scene) {
  const list = byId("order");
  const cards = scene.cards.map((card) => html("li", {}, cardOf(card, scene)));
  showCards(list, scene, cards.length ? cards : html("li", { class: "nobody" }, text("nobody")));
}

/**
 * @param {Scene} scene
 * @param {Entry} entry
 */
export function drawCamps(scene, entry) {
  const sides = [...new Set(scene.cards.map((card) => card.side))];
  sides.sort((one, other) => sideClass(one).localeCompare(sideClass(other))); // the order of play changes
  const changes = new Map(Object.entries(entry.changes ?? {}));
  const camps = sides.map((side) => {
    const members = scene.cards.filter((card) => card.side === side);
    const cards = members.map((card) => html("li", {}, cardOf(card, scene, changes.get(card.name))));
    const camp = html(
      "section",
      { class: `camp ${sideClass(side)}` },
      html("h3", {}, emblem({ side }), sideName(side)),
      html("ul", {}, cards),
    );
    camp.style.setProperty("--columns", `${Math.ceil(members.length / CARDS_A_COLUMN)}`);
    return camp;
  });
  byId("camps").classList.toggle("sparse", camps.length < 3 && scene.cards.length <= HANDFUL);
  const nobody = html("p", { class: "nobody" }, text(isMaster ? "first-line" : "nobody"));
  showCards(byId("camps"), scene, camps.length ? camps : nobody);
}

/**
 * Keeps the list's place, and the active combatant in sight.
 * @param {HTMLElement} holder
 * @param {Scene} scene
 * @param {Child} children
 */
function showCards(holder, scene, children) {
  const { scrollTop } = holder;
  holder.classList.toggle("crowded", scene.cards.length > CROWD);
  refill(holder, children);
  holder.scrollTop = scrollTop;
  if (holder.dataset.active === scene.active) return;
  holder.dataset.active = scene.active;
  const active = holder.querySelector(".active")?.getBoundingClientRect();
  const frame = holder.getBoundingClientRect();
  if (active && (active.top < frame.top || active.bottom > frame.bottom)) {
    holder.scrollTop += active.top - frame.top - frame.height / 3;
  }
}

/**
 * @param {Card} card
 * @param {Scene} scene
 * @param {string} [change]
 */
function cardOf(card, scene, change) {
  const active = card.name === scene.active;
  const tally = card.hp == null && card.taken ? text("took", { amount: card.taken }) : null;
  return html(
    isMaster ? "button" : "div",
    {
      class: classes(
        "card",
        sideClass(card.side),
        active && "active",
        card.down && "down",
        card.done && "done",
      ),
      "data-name": card.name,
      "aria-current": active || null,
      title: [card.name, sideName(card.side), card.holding, ...(card.statuses ?? [])]
        .filter(Boolean)
        .join(" · "),
    },
    html("span", { class: "count", title: text("initiative") }, `${card.initiative ?? ""}`),
    emblem(card),
    html("bdi", { class: "name" }, card.name),
    html("span", { class: classes("figure", tally && "tally") }, tally ?? healthText(card)),
    healthLine(card),
    html("span", { class: "holding" }, html("bdi", { class: "side" }, sideName(card.side)), card.holding),
    card.statuses &&
      html(
        "span",
        { class: "statuses" },
        card.statuses.map((status) => html("span", {}, status)),
      ),
    change && html("span", { class: "change" }, change),
  );
}
