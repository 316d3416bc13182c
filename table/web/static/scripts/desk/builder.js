// The line that is being built by pointing. The server says what it still needs, and it is played once it is ready.

import { html, put, refill, text } from "../page.js";
import { blanksOf } from "./blanks.js";
import { Clauses } from "./clauses.js";
import { Foresight } from "./foresight.js";
import { Latest } from "./latest.js";
import { button, chips } from "./widgets.js";

/** @typedef {{click: (line: string, event: Event) => unknown}} Player what plays a line: a `Sender` */

/** @param {(string | undefined)[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(" ").replaceAll(" , ", ", ");

/** It fires `change` when the line or its needs do. */
export class Builder extends EventTarget {
  clauses = new Clauses();
  /** Of the line as it stands. */
  foresight = new Foresight();
  /** Of the line as it would be with what the pointer is on. */
  glimpse = new Foresight();
  #written = html("code", {});
  #blanks = html("div", {});
  #buttons = chips();
  element = html("div", { class: "builder", hidden: "" }, this.#written, this.#blanks, this.foresight.element);

  #sender;
  #drafts = new Latest("draft");
  /** @type {Controls | null} */
  #controls = null;
  /** @type {Offer | null} */
  #offer = null;
  /** @type {{words: string, before: Blank[]}[]} each with the blanks that there were for it to fill */
  #parts = [];
  /** @type {LineDraft | null} */
  #draft = null;
  #answered = Promise.resolve();

  /** @param {Player} sender */
  constructor(sender) {
    super();
    this.#sender = sender;
    this.element.append(this.#buttons);
    this.clauses.addEventListener("change", () => this.refresh());
  }

  get isBuilding() {
    return this.#offer !== null;
  }

  get line() {
    return this.#lineWith(this.#parts);
  }

  get blanks() {
    return this.#draft?.blanks ?? [];
  }

  get #closing() {
    return joined(this.#offer?.closing, this.clauses.words);
  }

  /** @param {Combatant} combatant */
  fit(combatant) {
    this.#controls = combatant.controls;
    this.clauses.fit(combatant);
  }

  /**
   * @param {Offer} offer
   * @param {Event} [event] without it, the line is not played even if it is ready
   */
  begin(offer, event) {
    [this.#offer, this.#parts] = [offer, []];
    put(this.#blanks);
    return this.#ask(event);
  }

  cancel() {
    [this.#offer, this.#parts, this.#draft] = [null, [], null];
    this.#drafts.cancel();
    this.clauses.reset();
    this.#draw();
  }

  /** After the fight or the clauses have changed. */
  refresh() {
    if (this.isBuilding) this.#ask();
  }

  /**
   * What pointing at something would make of the line. If nothing more can be pointed at, it takes the last one's place.
   * @param {(blanks: Blank[]) => string | undefined} wordsFor
   */
  pointed(wordsFor) {
    const [last, added] = [this.#parts.at(-1), wordsFor(this.blanks)];
    const instead = last && wordsFor(last.before);
    if (added) return [...this.#parts, { words: added, before: this.blanks }];
    return instead ? [...this.#parts.slice(0, -1), { ...last, words: instead }] : null;
  }

  /**
   * Pointing again at the same thing plays the line.
   * @param {(blanks: Blank[]) => string | undefined} wordsFor
   * @param {Event} event
   */
  async point(wordsFor, event) {
    await this.#answered; // a quick hand is ahead of the server
    const parts = this.pointed(wordsFor);
    if (!parts) return;
    if (this.#lineWith(parts) === this.line && this.#draft?.preview.whole) return this.#play(event);
    this.#parts = parts;
    this.#ask(event);
  }

  /** @param {{words: string}[] | null} parts */
  consider(parts) {
    if (parts) this.glimpse.look(this.#lineWith(parts), this.#closing, Boolean(this.#controls));
    else this.glimpse.clear();
  }

  /** @param {{words: string}[]} parts */
  #lineWith(parts) {
    return joined(this.#offer?.line, ...parts.map(({ words }) => words));
  }

  /** @param {Event} [event] */
  #ask(event) {
    this.#draft = null;
    return (this.#answered = this.#drafts.ask({ closing: this.#closing }, this.line).then((draft) => {
      if (!draft) return;
      this.#draft = draft;
      if (event && draft.ready && !this.#isHeld(draft.preview, event)) this.#play(event);
      else this.#draw();
    }));
  }

  /**
   * A finger cannot hover, so what there is to see on the map is shown first.
   * @param {Preview} preview
   * @param {Event} event
   */
  #isHeld({ way, area }, event) {
    return this.clauses.isOpen || (isByFinger(event) && Boolean(way ?? area));
  }

  /**
   * @param {Event} event
   * @param {string} [force]
   */
  #play(event, force) {
    this.#sender.click(joined(force, this.line, this.#closing), event);
    this.cancel();
  }

  #draw() {
    const draft = this.#draft;
    this.glimpse.clear();
    this.foresight.clear();
    this.element.hidden = !draft;
    if (draft) {
      this.#written.textContent = joined(this.line, draft.preview.whole ? "" : "…", this.#closing);
      this.#drawBlanks(draft);
      this.#drawButtons(draft);
      if (draft.preview.whole) this.foresight.look(this.line, this.#closing, Boolean(this.#controls));
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {LineDraft} draft */
  #drawBlanks({ blanks, reason, preview }) {
    const controls = blanksOf(blanks, {
      add: (words, event) => this.point((offered) => (offered === blanks ? words : undefined), event),
      consider: (words) => this.consider(words ? [...this.#parts, { words }] : null),
    });
    refill(this.#blanks, reason && !preview.whole && html("p", { class: "refused" }, reason), controls);
  }

  /**
   * A seat's dry run knows less than the rules do, so it may send what seems to be refused.
   * @param {LineDraft} draft
   */
  #drawButtons({ preview: { whole, reason } }) {
    const force = reason ? this.#controls?.force : undefined;
    const play = text(reason ? "desk-force" : "desk-play");
    const back = () => {
      this.#parts.pop();
      this.#ask();
    };
    refill(
      this.#buttons,
      whole && button({ class: reason ? null : "primary" }, (event) => this.#play(event, force), play),
      this.#parts.length > 0 && button({}, back, text("desk-step-back")),
      button({}, () => this.cancel(), text("desk-cancel")),
    );
  }
}

/** @param {Event} event */
export const isByFinger = (event) => event instanceof PointerEvent && event.pointerType === "touch";
