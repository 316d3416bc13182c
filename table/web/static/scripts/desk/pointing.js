// What a click on a combatant, a door or a cell means. It only writes a line; the engine judges it like any other.

import { isPlaced } from "../draw/geometry.js";
import { around, byId, data, text } from "../page.js";
import { notify } from "./sender.js";

/** @import { Table } from "../table.js" */
/** @import { Sender } from "./sender.js" */
/** @import { CommandBox } from "./command-box.js" */

/** @typedef {{cell?: Cell, card?: Card, door?: Door}} Pointed */

/**
 * @param {Table} table
 * @param {Sender} sender
 * @param {CommandBox} box
 */
export function offerPointing(table, sender, box) {
  const { verbs } = data;
  /** @type {string | null} */
  let chosen = null; // the name that clicks act for, if not the active combatant's
  /** @type {string | undefined} */
  let active;

  const geometry = () => table.board.geometry;
  /** @param {string | null} [name] */
  const cardNamed = (name) => table.scene?.cards.find((card) => card.name === name);

  /**
   * Null for a click that sends no line, but chooses who acts.
   * @param {Pointed} target
   */
  function lineFor({ cell = [], card, door }) {
    if (door) return door.line;
    const actor = /** @type {Placed | undefined} */ (cardNamed(chosen ?? active));
    if (!actor) return null;
    if (!table.scene.started) return card ? null : `${verbs.place} ${actor.typed} ${geometry().destination(actor, cell)}`;
    if (card?.side === actor.side) return null;
    const line = card ? `${verbs.attack} ${card.typed}` : `${verbs.move} ${wayTo(actor, cell)}`;
    return actor.name === active ? line : `${actor.typed}: ${line}`;
  }

  /**
   * On a line too long for a click to pick out one place, it picks a direction.
   * @param {Placed} actor
   * @param {Cell} cell
   */
  function wayTo(actor, cell) {
    /** @param {Cell} at */
    const offset = (at) => at[0] - actor.at[0];
    const [foe] = table.scene.cards
      .filter(isPlaced)
      .filter((card) => card.side !== actor.side && offset(card.at))
      .sort((one, other) => Math.abs(offset(one.at)) - Math.abs(offset(other.at)));
    if (!(geometry().isCoarse && foe)) return geometry().destination(actor, cell);
    return `${verbs[offset(cell) * offset(foe.at) > 0 ? "towards" : "away-from"]} ${foe.typed}`;
  }

  /** @param {string | null} name */
  function choose(name) {
    if (name || chosen) notify(name ? text("acting", { name }) : "");
    chosen = name;
    markChosen();
  }

  function markChosen() {
    for (const each of document.querySelectorAll("[data-name]"))
      each.classList.toggle("chosen", each.getAttribute("data-name") === chosen);
  }

  /**
   * @param {Pointed} target
   * @param {MouseEvent | KeyboardEvent} event
   */
  function act(target, event) {
    const { cell, card } = target;
    if (event.detail > 1) return;
    if (event.shiftKey || box.isInUse) return box.insert(card?.typed ?? `${cell}`);
    const line = lineFor(target);
    if (line) sender.click(line, event);
    else if (card) choose(card.name === chosen || card.name === active ? null : card.name);
  }

  table.board.onChoose = act;
  table.board.describeChoice = (target) => !box.isInUse && !table.isPast && lineFor(target);
  for (const list of [byId("order"), byId("camps")]) {
    list.addEventListener("click", (event) => {
      const card = cardNamed(around(event, ".card")?.dataset.name);
      if (card) act({ card }, event);
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));
  table.addEventListener("drawn", () => {
    if (table.scene.active !== active || !cardNamed(chosen)) choose(null);
    active = table.scene.active;
    markChosen();
  });
}
