// The fight as the server has it. The feed only says when to ask for news; nothing is folded here.

import { byId, data, mapValues, text } from "./page.js";
import { Denied, get, pictureAddress, request } from "./server.js";

const RETRY_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 35_000; // more than two of the server's heartbeats
const ENTRIES_A_REQUEST = 200;

export class Live {
  points = [];
  /** The last that was heard: `seq`, `scene`, `undoable` and `redoable`. */
  news = null;
  pictureAddress = pictureAddress;
  #table;
  #entries = new Map(); // a step never changes
  #mapParts = new Map(); // by their keys
  #asking = Promise.resolve();
  #stream = null;

  async follow(table) {
    this.#table = table;
    keepQueryInLanguageLink();
    // A browser allows six connections to a server, so a page that nobody sees gives up its own.
    document.addEventListener("visibilitychange", () => document.hidden && this.#stream?.abort());
    addEventListener("offline", () => this.#stream?.abort());
    for (;;) {
      try {
        if (!document.hidden || !this.news) await this.#listen();
      } catch (error) {
        if (error.code === "another-fight") return location.reload();
        if (document.hidden) showConnection("connecting", text("connecting"));
        else showConnection("offline", error instanceof Denied ? error.message : text("offline"));
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  /** One request at a time, since each builds on the outline that the last one left. */
  catchUp() {
    const ask = () => this.#askForNews();
    return (this.#asking = this.#asking.then(ask, ask));
  }

  scene(step) {
    return step === this.points.at(-1)[0] ? this.news.scene : get("scene", { step });
  }

  async entries(steps) {
    const missing = steps.filter((step) => !this.#entries.has(step));
    while (missing.length) {
      for (const entry of await get("entries", { steps: missing.splice(0, ENTRIES_A_REQUEST) })) {
        this.#entries.set(entry.step, entry);
      }
    }
    return steps.map((step) => this.#entries.get(step));
  }

  async map(step, keys) {
    const missing = Object.keys(keys).filter((name) => !this.#mapParts.has(keys[name]));
    const fetched = missing.length ? await get("map", { step, parts: missing }) : {};
    for (const name of missing) this.#mapParts.set(keys[name], fetched[name]);
    return mapValues(keys, (key) => this.#mapParts.get(key));
  }

  /** Something could not be fetched: start over, which draws everything again. */
  fail(error) {
    console.warn(error);
    this.#stream?.abort();
  }

  // Not EventSource, which hides heartbeats and so never notices a connection that has silently died.
  async #listen() {
    const stream = (this.#stream = new AbortController());
    let silence;
    const expectMore = () => {
      clearTimeout(silence);
      silence = setTimeout(() => stream.abort(), SILENCE_MILLISECONDS);
    };
    try {
      await this.catchUp();
      await this.#table.draw();
      expectMore();
      const feed = (
        await request("events", { after: this.news.seq }, { signal: stream.signal })
      ).body.getReader();
      showConnection("live", text("live"));
      while (!(await feed.read()).done) {
        expectMore();
        await this.catchUp();
      }
      throw new Error("The server has closed the feed.");
    } finally {
      clearTimeout(silence);
      stream.abort();
    }
  }

  /** The first paint has only the end of the outline. The whole of it follows. */
  async #askForNews() {
    if (!this.news) await this.#takeNews({ first: 1 });
    await this.#takeNews({ head: this.#isOutlineWhole ? this.points.at(-1)[0] : 0 });
  }

  get #isOutlineWhole() {
    return this.points[0]?.[0] === 1;
  }

  async #takeNews(query) {
    const news = await get("news", { ...query, bookmark: data.bookmark });
    data.bookmark = news.bookmark; // by which any host can tell whether this page shows another fight
    if (news.seq === this.news?.seq && this.#isOutlineWhole) return;
    this.points = this.points.slice(0, news.keep).concat(news.points);
    this.news = news;
    await this.#table.update();
  }
}

function showConnection(state, words) {
  const connection = byId("connection");
  connection.dataset.state = state;
  if (connection.textContent !== words) connection.textContent = words;
}

function keepQueryInLanguageLink() {
  const link = byId("language");
  const query = new URLSearchParams(location.search);
  query.set("lang", link.lang);
  link.search = query;
}
