// What a seat does: its characters' actions, by the panel and by touching the map, ending the turn, and undo.

import { Aiming } from "../desk/aiming.js";
import { ActionPanel } from "../desk/panel.js";
import { around, byId, data } from "../page.js";
import { drawCharacters } from "./characters.js";

/** @import { Pointed } from "../desk/aiming.js" */
/** @import { Sender } from "../desk/sender.js" */
/** @import { Table } from "../table.js" */
/** @import { SeatLive } from "./seat-live.js" */

/**
 * @param {Table} table
 * @param {SeatLive} live
 * @param {Sender} sender
 */
export function offerActions(table, live, sender) {
  const panel = new ActionPanel(byId("chosen"), sender);
  const aiming = new Aiming(table, panel, sender);
  for (const fold of byId("chosen").querySelectorAll("details")) fold.open = false; // the order is below them
  /** @type {SeatTable | undefined} */
  let drawn;

  /** @param {string | null} [name] */
  const own = (name) => live.seat.characters.find((each) => each.name === name);

  /** @param {string | null} name */
  function choose(name) {
    panel.show(name);
    drawCharacters(live.seat, name, choose);
  }

  /** @type {(target: Pointed, event: MouseEvent | KeyboardEvent) => void} */
  function act(target, event) {
    if (event.detail > 1 || table.isPast) return;
    if (target.door?.line) sender.click(target.door.line, event);
    else if (aiming.takes(target, event)) panel.builder.element.scrollIntoView({ block: "nearest" });
    else if (target.card && own(target.card.name)) choose(target.card.name);
  }

  table.board.onChoose = act;
  for (const list of [byId("order"), byId("camps")]) {
    list.addEventListener("click", (event) => {
      const card = table.scene.cards.find(({ name }) => name === around(event, ".card")?.dataset.name);
      if (card) act({ card }, event);
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && panel.builder.cancel());
  byId("end-turn").addEventListener("click", (event) => sender.click(data.verbs.next, event));
  byId("undo").addEventListener("click", () => sender.repeat(data.verbs.undo));

  table.addEventListener("drawn", () => {
    const { seat } = live;
    byId("chosen").inert = table.isPast;
    byId("undo").disabled = table.isPast || !live.news.undoable;
    byId("end-turn").disabled = table.isPast || Boolean(seat.scene.question) || !own(seat.scene.active)?.may_act;
    if (seat === drawn) return;
    const newlyUp = seat.scene.active === drawn?.scene.active ? undefined : own(seat.scene.active);
    drawn = seat;
    choose((newlyUp ?? own(panel.name) ?? seat.characters.at(0))?.name ?? null);
  });
}
