// The game master's half of the step dialog: the disputes that wait, and correcting a step after a look at
// what would come of it.

import { button } from "../desk/widgets.js";
import { rowsOf } from "../draw/log.js";
import { byId, data, html, put, text } from "../page.js";
import { get, post } from "../server.js";
import { comparison } from "./comparison.js";
import { StepDialog, refusalOf } from "./dialog.js";
import { waysToCorrect } from "./ways.js";

/** @import { Sender } from "../desk/sender.js" */
/** @import { Live } from "../live.js" */
/** @import { Table } from "../table.js" */

const TYPING_MILLISECONDS = 250;

/**
 * @param {Table} table
 * @param {Live} live
 * @param {Sender} sender
 */
export function offerCorrections(table, live, sender) {
  /** @type {StepDialog} */
  const dialog = new StepDialog(live, sender, async (step) => {
    /** @type {Changeable | null} */
    const past = await get("changeable", { step });
    return [settling(step), past && correctionForm(past, sender, dialog)];
  });
  dialog.serve(table);

  const waiting = button({ id: "disputes", class: "primary", hidden: "" }, () => dialog.open(live.news.disputes[0][0]));
  byId("scroll").before(waiting);
  table.addEventListener("drawn", () => {
    const count = live.news.disputes.length;
    Object.assign(waiting, { hidden: !count, textContent: text("open-disputes", { count }) });
  });

  /**
   * The button that settles a step's disputes, and one for each other step that has any.
   * @param {number} step
   */
  function settling(step) {
    const others = new Set(live.news.disputes.map(([target]) => target));
    const complaint = html("p", { class: "row refused", role: "alert" });
    const settle = () => dialog.playAbout(step, `${data.verbs.settle} ${step}`, complaint);
    return html(
      "div",
      { class: "settling" },
      others.delete(step) && [button({}, settle, text("let-stand")), complaint],
      others.size > 0 && html("span", {}, text("also-disputed")),
      [...others].map((other) => button({}, () => dialog.open(other), text("step", { step: other }))),
    );
  }
}

/**
 * @param {Changeable} past
 * @param {Sender} sender
 * @param {StepDialog} dialog
 */
function correctionForm(past, sender, dialog) {
  const ways = waysToCorrect(past);
  const radios = ways.map((_, place) => html("input", { type: "radio", name: "way", checked: place ? null : "" }));
  const chosen = () => ways[radios.findIndex((radio) => radio.checked)];
  const outcome = html("div", { id: "whatif", "aria-live": "polite" });
  const form = html(
    "form",
    { id: "correction" },
    html(
      "fieldset",
      { class: "ways" },
      html("legend", {}, text("correct")),
      ways.map(({ name }, place) => html("label", {}, radios[place], text(`way-${name}`))),
    ),
    ways.map(({ fields }) => fields),
    outcome,
  );
  const placeOf = (/** @type {string} */ way) => ways.findIndex(({ name }) => name === way);
  if (past.conditions.length && past.subject) {
    const forgotten = placeOf("forgotten");
    const toConditions = () => {
      radios[forgotten].click();
      [...ways[forgotten].fields.querySelectorAll("select")].at(-1)?.focus();
    };
    ways[placeOf("change")]?.fields.append(button({}, toConditions, text(past.has_cover ? "to-cover" : "to-condition")));
  }
  let pause = 0; // which also tells the latest preview from any before it

  function reconsider() {
    for (const way of ways) way.fields.hidden = way !== chosen();
    outcome.querySelector("#confirm")?.setAttribute("disabled", "");
    clearTimeout(pause);
    const own = (pause = setTimeout(async () => {
      const content = await preview().catch(refusalOf);
      if (own !== pause) return;
      put(outcome, content);
      if (outcome.querySelector("#confirm")) form.scrollIntoView(); // nobody should confirm what is out of sight
    }, TYPING_MILLISECONDS));
  }

  async function preview() {
    const line = await chosen().line();
    if (!line) return html("p", { class: "row detail" }, text("fix-hint"));
    /** @type {Supposed} */
    const supposed = await post("supposed", line);
    const correct = async () => {
      confirm.disabled = true;
      const reply = await sender.play(line, supposed.seq);
      if (!reply.reason) return dialog.show(text("corrected"), html("div", { class: "rows" }, rowsOf(reply.rows)));
      put(outcome, rowsOf([["refused", reply.reason]]), await preview().catch(() => null));
    };
    const confirm = button({ id: "confirm", class: "primary" }, correct, text("confirm"));
    return [comparison(supposed), html("footer", {}, html("code", {}, line), confirm)];
  }

  form.addEventListener("input", reconsider);
  form.addEventListener("submit", (event) => event.preventDefault());
  reconsider();
  return form;
}
