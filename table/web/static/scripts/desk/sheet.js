// The dialog for answers, and for one step: why it came out so, and a correction with its what-if first.

import { rowsOf } from "../draw/log.js";
import { around, byId, data, put, text } from "../page.js";
import { get } from "../server.js";

/** @import { Live } from "../live.js" */
/** @import { Sender } from "./sender.js" */

/** @param {Reply} reply */
const rowsOrReason = ({ reason, rows }) => rowsOf(reason ? [["refused", reason]] : rows);

export class Sheet {
  #dialog = byId("sheet");
  #form = byId("correction");
  #sender;
  #live;
  #step = 0;
  /** @type {{line: string, seq: number} | null} */
  #previewed = null; // the correction whose what-if is shown, and the `seq` that it was worked out at

  /**
   * @param {Sender} sender
   * @param {Live} live
   */
  constructor(sender, live) {
    this.#sender = sender;
    this.#live = live;
    byId("sheet-close").addEventListener("click", () => this.#dialog.close());
    byId("log").addEventListener("click", (event) => {
      const item = around(event, ".opens");
      const isSelecting = !around(event, "button") && !getSelection()?.isCollapsed;
      if (item && !isSelecting) this.#showStep(Number(item.dataset.step));
    });
    this.#form.addEventListener("input", () => this.#forgetPreview());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#preview();
    });
    byId("confirm").addEventListener("click", () => this.#confirm());
  }

  /**
   * Opens for the answer to a line that records nothing.
   * @param {string} line
   * @param {Reply} reply
   */
  showAnswer(line, reply) {
    if (!reply.step && reply.rows.length) this.#open(line, reply, false);
  }

  /** @param {number} step */
  async #showStep(step) {
    const [reply, typed] = await Promise.all([
      this.#sender.send(`${data.verbs.explain} ${step}`),
      get("typed", { step }).catch(() => ""),
    ]);
    this.#step = step;
    this.#form.reset();
    this.#forgetPreview();
    byId("corrected").value = typed;
    this.#open(text("step", { step }), reply, true);
  }

  /**
   * @param {string} title
   * @param {Reply} reply
   * @param {boolean} isCorrectable
   */
  #open(title, reply, isCorrectable) {
    byId("sheet-title").textContent = title;
    put(byId("sheet-rows"), rowsOrReason(reply));
    this.#form.hidden = !isCorrectable;
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }

  #correction() {
    const kind = this.#form.kind.value;
    return `${data.verbs[kind]} ${this.#step} ${kind === "strike" ? "" : byId("corrected").value}`.trim();
  }

  #forgetPreview() {
    this.#previewed = null;
    put(byId("whatif"));
    byId("confirm").hidden = true;
    byId("corrected").disabled = this.#form.kind.value === "strike";
  }

  async #preview() {
    const [line, seq] = [this.#correction(), this.#live.news.seq];
    const reply = await this.#sender.send(`${data.verbs.whatif} ${line}`);
    if (line !== this.#correction()) return;
    this.#previewed = reply.reason ? null : { line, seq };
    // The last row says how to go ahead at the prompt; here a button does.
    put(byId("whatif"), rowsOrReason({ ...reply, rows: reply.rows.slice(0, -1) }));
    byId("confirm").hidden = !this.#previewed;
    this.#form.scrollIntoView({ block: "end" });
  }

  async #confirm() {
    if (!this.#previewed) return;
    const { line, seq } = this.#previewed;
    this.#forgetPreview();
    const reply = await this.#sender.play(line, seq);
    if (reply.reason) put(byId("whatif"), rowsOrReason(reply));
    else this.#open(line, reply, false); // with the dice that the what-if could only average
  }
}
