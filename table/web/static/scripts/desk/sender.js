// Sends lines, in order and once each, and says what came of them.

import { byId, text } from "../page.js";
import { Denied, post } from "../server.js";

/** @import { Live } from "../live.js" */
/** @import { Table } from "../table.js" */

/** @typedef {(request: string) => Promise<Reply>} Via the way to the server, for a line that draws on a roster */

const NOTICED = ["revision", "reminder", "note"]; // what a reply says that the log may not

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {string} words */
export function notify(words, kind = "said") {
  Object.assign(byId("notice"), { textContent: words, className: kind });
}

export class Sender {
  #live;
  #table;
  /** @type {Promise<Reply>} */
  #queue = Promise.resolve({ step: null, reason: null, rows: [] });
  /** The ids of lines that got no answer. Sent again, each keeps its id, and so cannot count twice. */
  #unanswered = new Map();
  #clicked = new Set();

  /**
   * @param {Live} live
   * @param {Table} table
   */
  constructor(live, table) {
    this.#live = live;
    this.#table = table;
  }

  /**
   * The reply's `step`, `reason` and `rows`. With `expect`, it is refused if the fight has moved on.
   * @param {string} line
   * @param {number} [expect]
   * @param {Via} [via]
   */
  send(line, expect, via) {
    return (this.#queue = this.#queue.then(() => this.#deliver(line, expect, via)));
  }

  /**
   * Sends a line and shows a refusal or remark. A line that is recorded brings the table back to now.
   * @param {string} line
   * @param {number} [expect]
   */
  async play(line, expect) {
    const reply = await this.send(line, expect);
    const remarks = reply.step ? reply.rows.filter(([style]) => NOTICED.includes(style)) : [];
    notify(reply.reason ?? remarks.map(([, words]) => words).join("\n"), reply.reason ? "refused" : "said");
    return reply;
  }

  /**
   * For a click, which means the table as it was seen. A double click is one click.
   * @param {string} line
   * @param {Event & {detail?: number, repeat?: boolean}} event
   */
  async click(line, event) {
    if ((event.detail ?? 0) > 1 || event.repeat || this.#clicked.has(line) || !this.#live.news.seq) return;
    if (this.#table.isPast) return notify(text("in-the-past"), "refused");
    this.#clicked.add(line);
    await this.play(line, this.#live.news.seq);
    this.#clicked.delete(line);
  }

  /**
   * @param {string} line
   * @param {number} [expect]
   * @param {Via} [via]
   * @returns {Promise<Reply>}
   */
  async #deliver(line, expect, via = (request) => post("lines", request)) {
    const id = this.#unanswered.get(line) ?? randomId();
    let reply;
    try {
      reply = await via(JSON.stringify({ line, id, expect }));
    } catch (error) {
      this.#unanswered.set(line, id);
      return { step: null, reason: error instanceof Denied ? error.message : text("unsent"), rows: [] };
    }
    if (reply.step) {
      this.#unanswered.clear();
      await this.#live.catchUp().catch((error) => this.#live.fail(error));
      if (this.#table.isPast) this.#table.goTo(this.#table.last);
    }
    return reply;
  }
}
