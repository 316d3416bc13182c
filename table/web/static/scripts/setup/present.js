// Those who are in the fight already, to mend a mistake: the wrong side, figure or combatant.

import { button } from "../desk/widgets.js";
import { emblem, sideName } from "../draw/sides.js";
import { around, byId, data, html, put, refill, text } from "../page.js";
import { offerEditor } from "./editor.js";
import { quoted } from "./panel.js";

/** @import { Panel } from "./panel.js" */

/** @param {Panel} panel */
export function listPresent(panel) {
  const { words } = panel.form;
  const list = byId("present");
  const edit = offerEditor(panel);

  /** @type {(card: Card, sides: string[]) => HTMLElement} */
  function row(card, sides) {
    const { name, typed } = card;
    const side = html(
      "select",
      { "aria-label": text("setup-side-of", { name }) },
      sides.map((each) => new Option(sideName(each), each, false, each === card.side)),
    );
    side.addEventListener("change", () => panel.play(words.set, typed, words.side, quoted(side.value)));
    const remove = () => panel.play(words.remove, typed);
    const removal = button({ class: "plain", "aria-label": text("setup-remove", { name }) }, remove, "✕");
    const label = text("setup-edit-named", { name });
    const editing = button({ class: "plain", "aria-label": label }, () => edit(name), text("setup-edit"));
    return html("li", {}, emblem(card), html("div", {}, html("b", {}, name)), editing, side, removal);
  }

  for (const cards of [byId("order"), byId("camps")]) {
    cards.addEventListener("click", (event) => {
      const name = around(event, ".card")?.dataset.name;
      const wentIntoLine = document.activeElement === byId("line");
      if (name && panel.isOpen && !panel.table.isPast && !event.shiftKey && !wentIntoLine) edit(name);
    });
  }

  panel.whileShowing("people", () => {
    const sides = [...new Set([...panel.sides, ...data.side_names.map(([side]) => side)])];
    const rows = panel.cards.map((card) => row(card, sides));
    refill(list, rows.length ? rows : html("li", { class: "hint" }, text("setup-nobody")));
    put(byId("known-sides"), sides.map((side) => new Option(sideName(side))));
  });
}
