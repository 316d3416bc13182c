// Start, next, undo, redo and help, by button and by keyboard.

import { around, byId, data, text } from "../page.js";

/** @import { Live } from "../live.js" */
/** @import { Table } from "../table.js" */
/** @import { Sender } from "./sender.js" */
/** @import { ReplyDialog } from "./reply-dialog.js" */

/**
 * @param {Table} table
 * @param {Live} live
 * @param {Sender} sender
 * @param {ReplyDialog} replies
 */
export function offerButtons(table, live, sender, replies) {
  const { verbs } = data;
  const advance = () => (live.news?.scene.started ? "next" : "start");
  byId("advance").addEventListener("click", (event) => sender.click(verbs[advance()], event));
  byId("undo").addEventListener("click", () => sender.repeat(verbs.undo));
  byId("redo").addEventListener("click", () => sender.repeat(verbs.redo));
  byId("help").addEventListener("click", async () =>
    replies.show(verbs.help, await sender.play(verbs.help)),
  );

  table.addEventListener("drawn", () => {
    const { started, question, outcome, ended } = live.news.scene;
    byId("advance").textContent = text(advance());
    byId("advance").classList.toggle("primary", !outcome);
    byId("advance").toggleAttribute("disabled", Boolean(ended || (question && !started)));
    byId("undo").disabled = !live.news.undoable;
    byId("redo").disabled = !live.news.redoable;
  });

  document.addEventListener("keydown", (event) => {
    const field = /** @type {HTMLInputElement | null} */ (around(event, "input:not([type=range]), textarea"));
    if (document.querySelector(":modal") || event.altKey || field?.value) return; // text that is being typed has its own undo
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      if (!event.repeat) sender.repeat(key === "y" || event.shiftKey ? verbs.redo : verbs.undo);
    } else if (key === "/" && !field) {
      event.preventDefault();
      byId("line").focus();
    }
  });
}
