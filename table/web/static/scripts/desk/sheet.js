// The dialog for the answer to a line that records nothing, such as `help`.

import { rowsOf } from "../draw/log.js";
import { byId, put } from "../page.js";
import { dialogById } from "./widgets.js";

export class Sheet {
  #dialog = dialogById("sheet");

  /**
   * @param {string} line
   * @param {Reply} reply
   */
  showAnswer(line, { step, rows }) {
    if (step || !rows.length) return;
    byId("sheet-title").textContent = line;
    put(byId("sheet-rows"), rowsOf(rows));
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }
}
