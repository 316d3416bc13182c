// The dialog for the reply to a line that records nothing, such as `help`.

import { rowsOf } from "../draw/log.js";
import { byId, put } from "../page.js";
import { dialogById } from "./widgets.js";

export class ReplyDialog {
  #dialog = dialogById("reply");

  /**
   * @param {string} line
   * @param {Reply} reply
   */
  show(line, { step, rows }) {
    if (step || !rows.length) return;
    byId("reply-title").textContent = line;
    put(byId("reply-rows"), rowsOf(rows));
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }
}
