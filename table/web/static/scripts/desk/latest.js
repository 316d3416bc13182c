// Requests of which only the latest matters: each one cancels the one before.

import { request } from "../server.js";

/** @import { Query } from "../server.js" */

export class Latest {
  #route;
  #waiting = new AbortController();

  /** @param {string} route */
  constructor(route) {
    this.#route = route;
  }

  /**
   * Undefined if it was overtaken, or failed. The page has other ways of telling that the server is gone.
   * @param {Query} query
   * @param {string} [body]
   */
  async ask(query, body) {
    this.cancel();
    const { signal } = (this.#waiting = new AbortController());
    try {
      const method = body === undefined ? "GET" : "POST";
      const answer = await (await request(`_/${this.#route}`, query, { method, body, signal })).json();
      return signal.aborted ? undefined : answer;
    } catch {
      return undefined;
    }
  }

  cancel() {
    this.#waiting.abort();
  }
}
