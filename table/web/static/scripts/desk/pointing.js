// What the game master's click on a combatant, a door or a cell means. One on a combatant only looks, unless a line
// is being built.

import { around, byId, put, text } from "../page.js";
import { Aiming } from "./aiming.js";
import { ActionPanel } from "./panel.js";
import { button } from "./widgets.js";

/** @import { Table } from "../table.js" */
/** @import { Pointed } from "./aiming.js" */
/** @import { Sender } from "./sender.js" */
/** @import { CommandBox } from "./command-box.js" */

/**
 * @param {Table} table
 * @param {Sender} sender
 * @param {CommandBox} box
 */
export function offerPointing(table, sender, box) {
  const panel = new ActionPanel(byId("chosen"), sender);
  const aiming = new Aiming(table, panel, sender);
  /** @type {string | undefined} */
  let active;
  /** @type {Scene | undefined} */
  let known;

  /** @param {string | null} [name] */
  const cardNamed = (name) => table.scene.cards.find((card) => card.name === name);
  /** @param {Event} event */
  const cardUnder = (event) => cardNamed(around(event, ".card")?.dataset.name);

  /** @param {string | null} [name] */
  function choose(name = null) {
    const back = text("desk-back", { name: active });
    put(panel.tools, active && name !== active && button({ class: "plain" }, () => choose(active), back));
    panel.show(name);
  }

  /**
   * @param {Pointed} target
   * @param {MouseEvent | KeyboardEvent} event
   */
  function act(target, event) {
    const { cell, card, door } = target;
    if (event.detail > 1) return;
    if (event.shiftKey || (box.isInUse && !panel.builder.isBuilding)) box.insert(card?.typed ?? `${cell}`);
    else if (door?.line) sender.click(door.line, event);
    else if (!aiming.takes(target, event) && card) choose(card.name);
  }

  table.board.onChoose = act;
  table.board.describeChoice = (target) =>
    !box.isInUse && !table.isPast && (target.door?.line ?? aiming.strollTo(target));
  for (const list of [byId("order"), byId("camps")]) {
    list.addEventListener("click", (event) => cardUnder(event) && act({ card: cardUnder(event) }, event));
    for (const kind of ["pointerover", "focusin"]) {
      list.addEventListener(kind, (event) => aiming.consider({ card: cardUnder(event) }));
    }
    for (const kind of ["pointerleave", "focusout"]) list.addEventListener(kind, () => aiming.consider(null));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || around(event, "dialog")) return;
    if (panel.builder.isBuilding) panel.builder.cancel();
    else if (active && panel.name !== active) choose(active);
  });
  table.addEventListener("drawn", () => {
    byId("chosen").inert = table.isPast;
    if (table.isPast || table.scene === known) return;
    const isNewTurn = table.scene.active !== active;
    [known, active] = [table.scene, table.scene.active];
    choose((isNewTurn && active) || (cardNamed(panel.name)?.name ?? active));
  });
}
