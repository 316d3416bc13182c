// The set-up panel: whether it is open, which of its panes shows, and the sending of its lines.

import { byId, text } from "../page.js";
import { Denied } from "../server.js";
import { attempt, report } from "./forms.js";

/** @import { Sender } from "../desk/sender.js" */
/** @import { Table } from "../table.js" */

const TOLD_ROWS = 3;

/**
 * As one name, whatever words it holds.
 * @param {string} name
 */
export const quoted = (name) => (/["“”„]/.test(name) ? `«${name.trim()}»` : `"${name.trim()}"`);

/** It sends "shown" whenever it opens or closes, or what it shows may have changed. */
export class Panel extends EventTarget {
  element = byId("setup");
  #sender;
  /** @type {boolean | undefined} */
  #hadStarted;

  /**
   * @param {Table} table
   * @param {Sender} sender
   * @param {SetupForm} form
   */
  constructor(table, sender, form) {
    super();
    this.table = table;
    this.form = form;
    this.#sender = sender;
    this.element.addEventListener("change", (event) => {
      if (event.target instanceof HTMLInputElement && event.target.type === "radio") this.#turn();
    });
    byId("setup-toggle").addEventListener("click", () => this.setOpen(!this.isOpen));
    byId("setup-close").addEventListener("click", () => this.setOpen(false));
    table.addEventListener("drawn", () => this.follow());
  }

  get isOpen() {
    return !this.element.hidden;
  }

  get cards() {
    return this.table.scene.cards;
  }

  get sides() {
    return [...new Set(this.cards.map((card) => card.side))];
  }

  /** Opens by itself before the start, and closes with it, or with its first question. */
  follow() {
    const { scene, seq, isPast } = this.table;
    if (!seq || isPast) return; // until the table is drawn, any fight seems not to have started
    const started = Boolean(scene.started || scene.question);
    if (started !== this.#hadStarted) this.element.hidden = this.#hadStarted = started;
    this.#show();
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.#turn();
    (isOpen ? this.#radio("pane", ":checked") : byId("setup-toggle")).focus();
  }

  /** @param {"pane" | "source" | "tool"} group */
  chosen(group) {
    return this.#radio(group, ":checked").value;
  }

  /** @type {(group: "pane" | "source" | "tool", value: string) => void} */
  choose(group, value) {
    this.#radio(group, `[value="${value}"]`).checked = true;
    this.#show();
  }

  /**
   * Calls `draw` whenever that pane is in sight and may have changed.
   * @type {(pane: string, draw: () => unknown) => void}
   */
  whileShowing(pane, draw) {
    this.addEventListener("shown", () => this.isOpen && this.chosen("pane") === pane && draw());
  }

  /** @param {() => Promise<string | void>} work */
  attempt(work) {
    return attempt(byId("setup-status"), work);
  }

  /**
   * What came of a line. Throws its refusal, for `attempt` to show.
   * @param {unknown[]} parts of the line; those that are empty or false are left out
   * @param {string} [roster] the digest of one that it draws on
   */
  async send(parts, roster) {
    if (this.table.isPast) throw new Denied({ reason: text("in-the-past"), code: "" });
    const line = parts.flat(Infinity).filter(Boolean).join(" ");
    const { reason, rows } = await this.#sender.send(line, undefined, roster);
    if (reason) throw new Denied({ reason, code: "" });
    const told = rows.length > 1 ? rows.slice(1) : rows; // the first is the line itself
    const worthTelling = told.filter(([style], place) => place < TOLD_ROWS || style === "reminder");
    return worthTelling.map(([, words]) => words).join("\n") + (worthTelling.length < told.length ? " …" : "");
  }

  /** @param {unknown[]} parts */
  play(...parts) {
    return this.attempt(() => this.send(parts));
  }

  /** @type {(group: string, which: string) => HTMLInputElement} */
  #radio(group, which) {
    return /** @type {HTMLInputElement} */ (this.element.querySelector(`[name=${group}]${which}`));
  }

  /** To another part, to which the last remark does not belong. */
  #turn() {
    report(byId("setup-status"), "");
    this.#show();
  }

  #show() {
    byId("setup-toggle").ariaExpanded = `${this.isOpen}`;
    for (const group of /** @type {const} */ (["pane", "source"])) {
      for (const part of this.element.querySelectorAll(`[data-${group}]`)) {
        part.toggleAttribute("hidden", part.getAttribute(`data-${group}`) !== this.chosen(group));
      }
    }
    this.dispatchEvent(new Event("shown"));
  }
}
