// The fight as the server has it. The feed only says when to ask for news; nothing is folded here.

import { offerOtherLanguage } from "./language.js";
import { returnLease, takeLease } from "./lease.js";
import { byId, data, mapValues, text } from "./page.js";
import { Denied, get, pause, pictureAddress, reasonOf, request } from "./server.js";

/** @import { Table } from "./table.js" */

const PAUSE_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 8500; // more than two of the server's heartbeats
const HEARTBEAT_BYTES = 3;
const ENTRIES_A_REQUEST = 200;

/** @type {News} */
const NO_NEWS = {
  seq: 0,
  bookmark: "",
  keep: 0,
  points: [],
  scene: { heading: "", cards: [] },
  sides: [],
  revisions: [],
  disputes: [],
  undoable: false,
  redoable: false,
};

export class Live {
  /** @type {Point[]} */
  points = [];
  /**
   * The last that was heard.
   * @type {News}
   */
  news = NO_NEWS;
  pictureAddress = pictureAddress;
  /** @type {Pick<Table, "draw" | "update"> | undefined} */
  #table;
  #entries = new Map(); // a step never changes
  #mapParts = new Map(); // by their keys
  #asking = Promise.resolve();
  /** @type {AbortController | null} */
  #stream = null;
  #silence = 0;
  #isDrawn = false;

  /** @param {Pick<Table, "draw" | "update">} table */
  async follow(table) {
    this.#table = table;
    offerOtherLanguage();
    document.addEventListener("visibilitychange", () => document.hidden && this.#stream?.abort());
    addEventListener("offline", () => this.#stream?.abort());
    for (;;) {
      try {
        if (!document.hidden || !this.news.seq) await this.#keepUp();
      } catch (error) {
        if (error instanceof Denied && error.code === "another-fight") return location.reload();
        this.#isDrawn = false;
        if (document.hidden) showConnection("connecting", text("connecting"));
        else showConnection("offline", reasonOf(error));
      } finally {
        clearTimeout(this.#silence);
      }
      await pause(PAUSE_MILLISECONDS);
    }
  }

  /** One request at a time, since each builds on the outline that the last one left. */
  catchUp() {
    const ask = () => this.#askForNews();
    return (this.#asking = this.#asking.then(ask, ask));
  }

  /** @param {number} step */
  scene(step) {
    return step === this.points.at(-1)?.[0] ? this.news.scene : get("scene", { step });
  }

  /** @param {number[]} steps */
  async entries(steps) {
    const missing = steps.filter((step) => !this.#entries.has(step));
    while (missing.length) {
      for (const entry of await get("entries", { steps: missing.splice(0, ENTRIES_A_REQUEST) })) {
        this.#entries.set(entry.step, entry);
      }
    }
    return steps.map((step) => this.#entries.get(step));
  }

  /**
   * @param {number} step
   * @param {Record<string, string>} keys
   */
  async map(step, keys) {
    const missing = Object.keys(keys).filter((name) => !this.#mapParts.has(keys[name]));
    const fetched = missing.length ? await get("map", { step, parts: missing }) : {};
    for (const name of missing) this.#mapParts.set(keys[name], fetched[name]);
    return mapValues(keys, (key) => this.#mapParts.get(key));
  }

  /**
   * Something could not be fetched: start over, which draws everything again.
   * @param {unknown} error
   */
  fail(error) {
    console.warn(error);
    this.#isDrawn = false;
    this.#stream?.abort();
  }

  /** Without a lease it only looks, and so follows the fight a pause at a time. */
  async #keepUp() {
    if (this.news.seq) this.#expectMore();
    await this.catchUp();
    if (!this.#isDrawn) {
      this.#isDrawn = true;
      await this.#table?.draw();
    }
    if (takeLease()) await this.#listen();
    else showConnection("live", text("live"));
  }

  // Not EventSource, which hides heartbeats and so never notices a connection that has silently died.
  async #listen() {
    const { signal } = (this.#stream = new AbortController());
    try {
      this.#expectMore();
      const feed = (await request("events", { after: this.news.seq }, { signal })).body?.getReader();
      do {
        const chunk = (await feed?.read())?.value;
        if (!chunk) throw new Error("The server has closed the feed.");
        this.#expectMore();
        showConnection("live", text("live"));
        if (chunk.length !== HEARTBEAT_BYTES) await this.catchUp();
      } while (takeLease());
    } finally {
      this.#stream.abort();
      returnLease();
    }
  }

  #expectMore() {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => {
      showConnection("offline", text("offline"));
      this.#stream?.abort();
    }, SILENCE_MILLISECONDS);
  }

  /** The first paint has only the end of the outline. The whole of it follows. */
  async #askForNews() {
    if (!this.news.seq) await this.#takeNews({ first: 1 });
    await this.#takeNews({ head: this.#isOutlineWhole ? (this.points.at(-1)?.[0] ?? 0) : 0 });
  }

  get #isOutlineWhole() {
    return this.points[0]?.[0] === 1;
  }

  /** @param {Record<string, number>} query */
  async #takeNews(query) {
    const news = await get("news", { ...query, bookmark: data.bookmark });
    data.bookmark = news.bookmark; // by which any host can tell whether this page shows another fight
    if (news.seq === this.news.seq && this.#isOutlineWhole) return;
    this.points = this.points.slice(0, news.keep).concat(news.points);
    this.news = news;
    await this.#table?.update();
  }
}

/**
 * @param {string} state
 * @param {string} words
 */
function showConnection(state, words) {
  const connection = byId("connection");
  connection.dataset.state = state;
  if (connection.textContent !== words) connection.textContent = words;
}
