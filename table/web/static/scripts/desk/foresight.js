// Says what a line would do before it is played: its way, its area, its odds, or why it would be refused.

import { html, put } from "../page.js";
import { Latest } from "./latest.js";

const ODDS_PAUSE_MILLISECONDS = 150; // odds are dear, so they wait for the pointer to rest

/** It fires `change` when its preview does. */
export class Foresight extends EventTarget {
  element = html("p", { class: "foresight", role: "status" });
  /** @type {Preview | null} */
  preview = null;
  #previews = new Latest("preview");
  #odds = new Latest("odds");
  #pause = 0;
  #asked = "";

  /**
   * @param {string} line
   * @param {string} closing
   * @param {boolean} withOdds
   */
  async look(line, closing, withOdds) {
    const whole = `${line} ${closing}`;
    if (whole === this.#asked) return;
    this.#cancel();
    this.#asked = whole;
    /** @type {Preview | undefined} */
    const preview = await this.#previews.ask({ closing }, line);
    if (!preview) return;
    this.#show(preview);
    if (!withOdds || !preview.whole || preview.reason || preview.area) return; // a crowd's odds take seconds
    this.#pause = setTimeout(async () => {
      /** @type {string[]} */
      const odds = (await this.#odds.ask({}, whole)) ?? [];
      this.element.append(...odds.map((finding) => html("span", { class: "odds" }, finding)));
    }, ODDS_PAUSE_MILLISECONDS);
  }

  clear() {
    this.#cancel();
    if (this.preview) this.#show(null);
  }

  #cancel() {
    this.#asked = "";
    clearTimeout(this.#pause);
    this.#previews.cancel();
    this.#odds.cancel();
  }

  /** @param {Preview | null} preview */
  #show(preview) {
    this.preview = preview;
    const facts = preview?.reason ?? preview?.facts?.join(" · ");
    put(this.element, facts && html("span", { class: preview?.reason ? "refused" : null }, facts));
    this.dispatchEvent(new Event("change"));
  }
}
