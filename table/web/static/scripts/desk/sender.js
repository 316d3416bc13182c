// Sends lines, in order and once each, and says what came of them.
//
// A line that gets no answer is sent again under the same id until it gets one, even by the page that a
// reload brings. It then carries the event that its sender had seen, so it is never played late.

import { byId, text } from "../page.js";
import { Denied, Unavailable, key, pause, post } from "../server.js";
import { postDrawingOn } from "../setup/rosters.js";
import { recall, remember } from "../storage.js";

/** @import { Live } from "../live.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{line: string, id: string, expect?: number, roster?: string}} Letter */

const NOTICED = ["revision", "reminder", "note"]; // what a reply says that the log may not
const RESEND_MILLISECONDS = 1000;
const UNANSWERED = `unanswered ${location.pathname} ${key}`;

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @type {(reason: string) => Reply} */
const refusal = (reason) => ({ step: null, reason, rows: [] });

/** @param {string} words */
export function notify(words, kind = "said") {
  Object.assign(byId("notice"), { textContent: words, className: kind });
}

/** @param {Reply} reply */
function announce(reply, styles = NOTICED) {
  const remarks = reply.step ? reply.rows.filter(([style]) => styles.includes(style)) : [];
  notify(reply.reason ?? remarks.map(([, words]) => words).join("\n"), reply.reason ? "refused" : "said");
  return reply;
}

export class Sender {
  #live;
  #table;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** What to say while a line is in doubt. No other is taken meanwhile, or it might be the same one again. */
  #doubt = "";
  #clicked = new Set();
  /** The `seq` that each repeated line left, by the one that it found. */
  #ledTo = new Map();

  /**
   * @param {Live} live
   * @param {Pick<Table, "seq" | "isPast" | "last" | "goTo">} table
   */
  constructor(live, table) {
    this.#live = live;
    this.#table = table;
    const left = recall("sessionStorage", UNANSWERED);
    if (left) this.#inTurn(() => this.#insist(JSON.parse(left))).then(announce);
  }

  /**
   * With `expect`, it is refused if the fight has moved on.
   * @param {string} line
   * @param {number} [expect]
   * @param {string} [roster] the digest of an upload that it draws on
   */
  send(line, expect, roster) {
    return this.#inTurn(() => this.#deliver(line, expect, roster));
  }

  /**
   * Sends a line and shows a refusal or remark. A line that is recorded brings the table back to now.
   * @param {string} line
   * @param {number} [expect]
   */
  async play(line, expect) {
    return announce(await this.send(line, expect));
  }

  /**
   * For a click, which means the table as it was seen. A double click is one click.
   * @param {string} line
   * @param {Event & {detail?: number, repeat?: boolean}} event
   */
  async click(line, event) {
    if ((event.detail ?? 0) > 1 || event.repeat || this.#clicked.has(line) || !this.#showsNow()) return null;
    this.#clicked.add(line);
    const reply = await this.play(line, this.#table.seq);
    this.#clicked.delete(line);
    return reply;
  }

  /**
   * For undo and redo, where every press counts: it means the table as seen, after the presses before it.
   * @param {string} line
   */
  async repeat(line) {
    if (!this.#showsNow()) return;
    let { seq } = this.#table;
    const reply = await this.#inTurn(async () => {
      while (this.#ledTo.has(seq)) seq = this.#ledTo.get(seq);
      const reply = await this.#deliver(line, seq);
      if (reply.seq) this.#ledTo.set(seq, reply.seq);
      return reply;
    });
    announce(reply, ["verdict", "reminder"]);
  }

  #showsNow() {
    if (this.#table.isPast) notify(text("in-the-past"), "refused");
    return this.#table.seq > 0 && !this.#table.isPast;
  }

  /** @param {() => Promise<Reply>} deliver */
  async #inTurn(deliver) {
    if (this.#doubt) return refusal(this.#doubt);
    const reply = this.#queue.then(deliver);
    this.#queue = reply;
    return reply;
  }

  /**
   * @param {string} line
   * @param {number} [expect]
   * @param {string} [roster]
   */
  async #deliver(line, expect, roster) {
    const letter = { line, id: randomId(), expect, roster };
    const again = { ...letter, expect: expect ?? this.#live.news.seq };
    remember("sessionStorage", UNANSWERED, JSON.stringify(again));
    const reply = await postLetter(letter);
    return reply ? this.#conclude(reply, text("moved-on")) : this.#insist(again);
  }

  /** @param {Letter} letter */
  async #insist(letter) {
    notify((this.#doubt = text("unsent", letter)), "refused");
    let reply;
    while (!(reply = await postLetter(letter))) await pause(RESEND_MILLISECONDS);
    notify((this.#doubt = ""));
    return this.#conclude(reply, text("not-played", letter));
  }

  /**
   * @param {Reply} reply
   * @param {string} ifStale in place of the server's reason, which counts events
   */
  async #conclude(reply, ifStale) {
    remember("sessionStorage", UNANSWERED, null);
    const isStale = reply.code === "stale";
    if (reply.step || isStale) await this.#live.catchUp().catch((error) => this.#live.fail(error));
    if (reply.step) this.#table.goTo(this.#table.last);
    return isStale ? { ...reply, reason: ifStale } : reply;
  }
}

/**
 * @param {Letter} letter
 * @returns {Promise<Reply | null>} null if there is no telling whether it was recorded
 */
async function postLetter({ roster, ...request }) {
  const body = JSON.stringify(request);
  try {
    return await (roster ? postDrawingOn(roster, body) : post("lines", body));
  } catch (error) {
    return error instanceof Denied && !(error instanceof Unavailable) ? refusal(error.message) : null;
  }
}
