// One step, opened: why it came out so, who disputes it, and a field to dispute it. It asks only for what its
// key may see, so every live page has one.

import { dialogById } from "../desk/widgets.js";
import { rowsOf } from "../draw/log.js";
import { around, byId, data, html, put, text } from "../page.js";
import { get, reasonOf } from "../server.js";

/** @import { Sender } from "../desk/sender.js" */
/** @import { Live } from "../live.js" */
/** @import { Table } from "../table.js" */
/** @import { Child } from "../page.js" */

/** @param {unknown} error */
export const refusalOf = (error) => rowsOf([["refused", reasonOf(error)]]);

export class StepDialog {
  #dialog = dialogById("step");
  #live;
  #sender;
  #more;
  #asked = 0; // an answer to any but the latest request is dropped
  /** @type {{step: number, seq: number, element: HTMLElement} | null} the explanation that is shown, and as of when */
  #told = null;

  /**
   * @param {Pick<Live, "news">} live
   * @param {Pick<Sender, "send"> | null} sender null where the page may only look
   * @param {(step: number) => Promise<Child>} [more] what else the page offers for a step
   */
  constructor(live, sender, more = async () => null) {
    this.#live = live;
    this.#sender = sender;
    this.#more = more;
  }

  /**
   * A click on a step of its log opens that, which then follows the fight.
   * @param {Table} table
   */
  serve(table) {
    table.addEventListener("drawn", () => this.#follow());
    byId("log").addEventListener("click", (event) => {
      const item = around(event, ".opens");
      const isSelecting = !around(event, "button") && !getSelection()?.isCollapsed;
      if (item && !isSelecting) this.open(Number(item.dataset.step));
    });
  }

  /** @param {number} step */
  async open(step) {
    const asked = ++this.#asked;
    const told = { step, seq: this.#live.news.seq, element: html("div", {}) };
    const content = await this.#contentOf(step, told.element).catch(refusalOf);
    if (asked !== this.#asked) return;
    this.show(text("step", { step }), content);
    this.#told = told;
    this.#follow();
  }

  /** Only what is told of the step is drawn anew, so that nothing half typed is lost. */
  async #follow() {
    const [told, { seq }] = [this.#told, this.#live.news];
    if (!(this.#dialog.open && told?.element.isConnected) || told.seq === seq) return;
    told.seq = seq;
    const content = await this.#explained(told.step).catch(refusalOf);
    if (told.seq === seq) put(told.element, content);
  }

  /**
   * @param {string} title
   * @param {Child} content
   */
  show(title, content) {
    byId("step-title").textContent = title;
    put(byId("step-body"), content);
    if (!this.#dialog.open) this.#dialog.showModal();
    else this.#dialog.querySelector("button")?.focus(); // what had the focus has gone
    this.#dialog.scrollTop = 0;
  }

  /**
   * Plays a line about a step, and shows the step again, or else why not.
   * @param {number} step
   * @param {string} line
   * @param {HTMLElement} complaint
   */
  async playAbout(step, line, complaint) {
    const told = this.#told;
    this.#told = null; // all of it is about to be drawn anew
    const reply = await this.#sender?.send(line);
    if (!reply?.reason) return this.open(step);
    complaint.textContent = reply.reason;
    this.#told ??= told;
  }

  /**
   * @param {number} step
   * @param {HTMLElement} told
   */
  async #contentOf(step, told) {
    const [explained, more] = await Promise.all([this.#explained(step), this.#more(step)]);
    put(told, explained);
    return [told, more, this.#sender && this.#objection(step)];
  }

  /** @param {number} step */
  async #explained(step) {
    /** @type {Explanation} */
    const { rows, players_step: theirs } = await get("explanation", { step });
    const disputes = this.#live.news.disputes.filter(([target]) => target === step);
    return [
      theirs && html("p", { class: "row note" }, text("players-step", { step: theirs })),
      html("div", { id: "explanation", class: "rows" }, rowsOf(rows)),
      disputes.map(([, told]) => html("p", { class: "disputed" }, told)),
    ];
  }

  /** @param {number} step */
  #objection(step) {
    const words = html("input", { id: "objection", required: "", autocomplete: "off" });
    const complaint = html("p", { class: "row refused", role: "alert" });
    const form = html(
      "form",
      { class: "fields objection" },
      html("label", { class: "wide" }, text("objection"), words),
      html("button", {}, text("object")),
      complaint,
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.playAbout(step, `${data.verbs.dispute} ${step} ${words.value}`, complaint);
    });
    return form;
  }
}
