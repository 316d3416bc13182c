// What a click on a combatant or a cell means. It only writes a line; the engine judges it like any other.

import { byId, data, text } from "../page.js";
import { notify } from "./sender.js";

export function offerPointing(table, sender, box) {
  const { verbs } = data;
  let chosen = null; // the name that clicks act for, if not the active combatant's
  let active;

  const cardNamed = (name) => table.scene?.cards.find((card) => card.name === name);

  /** Null for a click that sends no line, but chooses who acts. */
  function lineFor(cell, card) {
    const actor = cardNamed(chosen ?? active);
    if (!actor) return null;
    if (!table.scene.started) return card ? null : `${verbs.place} ${actor.typed} ${cell}`;
    if (card?.side === actor.side) return null;
    const line = card ? `${verbs.attack} ${card.typed}` : `${verbs.move} ${cell}`;
    return actor.name === active ? line : `${actor.typed}: ${line}`;
  }

  function choose(name) {
    if (name || chosen) notify(name ? text("acting", { name }) : "");
    chosen = name;
    markChosen();
  }

  function markChosen() {
    for (const each of document.querySelectorAll("[data-name]"))
      each.classList.toggle("chosen", each.dataset.name === chosen);
  }

  function act(cell, card, event) {
    if (event.detail > 1) return;
    if (event.shiftKey || box.isInUse) return box.insert(card?.typed ?? `${cell}`);
    const line = lineFor(cell, card);
    if (line) sender.click(line, event);
    else if (card) choose(card.name === chosen || card.name === active ? null : card.name);
  }

  if (table.board) {
    table.board.onChoose = act;
    table.board.describeChoice = (cell, card) => !box.isInUse && !table.isPast && lineFor(cell, card);
  }
  for (const list of [byId("order"), byId("camps")]) {
    list?.addEventListener("click", (event) => {
      const card = cardNamed(event.target.closest(".card")?.dataset.name);
      if (card) act(null, card, event);
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));
  table.addEventListener("drawn", () => {
    if (table.scene.active !== active || !cardNamed(chosen)) choose(null);
    active = table.scene.active;
    markChosen();
  });
}
