// Those who are in the fight already, to take out one who was added by mistake.

import { emblem, sideName } from "../draw/sides.js";
import { byId, html, put, text } from "../page.js";
import { button } from "./forms.js";

/** @import { Panel } from "./panel.js" */

/** @param {Panel} panel */
export function listPresent(panel) {
  /** @param {Card} card */
  function row(card) {
    const remove = () => {
      byId("present").focus({ preventScroll: true }); // the button is about to go
      return panel.play(panel.form.words.remove, card.typed);
    };
    return html(
      "li",
      {},
      emblem(card),
      html("div", {}, html("b", {}, card.name), html("small", {}, sideName(card.side))),
      button({ class: "plain", "aria-label": text("setup-remove", { name: card.name }) }, "✕", remove),
    );
  }

  panel.whileShowing("people", () => {
    const { cards, sides } = panel;
    put(byId("present"), cards.length ? cards.map(row) : html("li", { class: "hint" }, text("setup-nobody")));
    put(byId("known-sides"), sides.map((side) => new Option(sideName(side))));
  });
}
