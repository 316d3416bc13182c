// Bringing a fight to its end: naming the winner where the rules have not, closing it, and making the next.

import { sideName } from "../draw/sides.js";
import { byId, data, html, refill, text } from "../page.js";
import { ask, attempt, fightName, freeName, keyed } from "../setup/forms.js";
import { quoted } from "../setup/panel.js";
import { button, chips, dialogById } from "./widgets.js";

/** @import { Table } from "../table.js" */
/** @import { Sender } from "./sender.js" */

/**
 * @param {Table} table
 * @param {Sender} sender
 */
export function offerEnding(table, sender) {
  const [dialog, steps] = [dialogById("ending"), byId("ending-steps")];
  const { verbs } = data;

  /** @type {(line: string, label: string, kind?: string) => HTMLElement} */
  const player = (line, label, kind) =>
    button(
      { class: kind },
      async (event) => {
        const reply = await sender.click(line, event);
        if (reply?.reason) dialog.close(); // the reason is shown behind it
      },
      label,
    );

  /** @param {Scene} scene */
  function toEnd({ outcome, cards }) {
    const sides = [...new Set(cards.map(({ side }) => side))];
    const winners = sides.map((side) => player(`${verbs.achieve} ${quoted(side)}`, sideName(side)));
    return [
      !outcome && [html("p", {}, text("ending-who")), chips(winners)],
      html("p", { class: "hint" }, text("ending-how")),
      outcome ? player(verbs.end, text("ending-end"), "primary") : player(verbs.end, text("ending-drawn")),
    ];
  }

  const status = html("p", { class: "status", role: "status" });
  const goOn = button(
    { class: "primary" },
    async () => {
      goOn.disabled = true;
      await attempt(status, openSequel);
      goOn.disabled = false;
    },
    text("setup-sequel"),
  );

  function afterwards() {
    if (byId("to-lobby").hidden) return html("p", {}, text("ending-kept"));
    const lobby = html("a", { class: "plain", href: keyed("../../") }, text("setup-lobby"));
    return [html("p", {}, text("setup-sequel-how")), goOn, status, lobby];
  }

  function draw() {
    const { scene, isPast } = table;
    byId("finish").hidden = isPast || !(scene.ended || (scene.started && !scene.outcome));
    byId("finish").title = byId("finish").ariaLabel = text(scene.ended ? "setup-sequel" : "ending-open");
    byId("finish-won").hidden = isPast || !scene.outcome || Boolean(scene.ended);
    if (!dialog.open) return;
    byId("ending-title").textContent = scene.outcome || text("ending-end");
    refill(steps, scene.ended ? afterwards() : toEnd(scene));
    if (!dialog.contains(document.activeElement)) byId("ending-close").focus();
  }

  for (const opener of [byId("finish"), byId("finish-won")]) {
    opener.addEventListener("click", () => {
      dialog.showModal();
      draw();
    });
  }
  table.addEventListener("drawn", draw);
}

/** After "Cave" comes "Cave 2", and then "Cave 3". */
async function openSequel() {
  const after = fightName();
  const [, stem = after, number = "1"] = after.match(/^(.+) (\d{1,3})$/) ?? [];
  const name = freeName(await ask("GET", "../../fights"), stem, Number(number));
  const made = await ask("POST", "../../fights", {}, JSON.stringify({ name, after }));
  location.assign(keyed(`../${encodeURIComponent(made.name)}/`));
}
