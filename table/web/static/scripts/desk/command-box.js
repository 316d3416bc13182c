// The box that takes the same lines as the prompt, with its history.

import { byId } from "../page.js";
import { Completer } from "./completer.js";

/** @import { Sender } from "./sender.js" */
/** @import { ReplyDialog } from "./reply-dialog.js" */

export class CommandBox {
  #input = byId("line");
  #completer = new Completer(this.#input, byId("offers"));
  /** @type {string[]} */
  #history = [];
  #recalled = 0; // how far back in it
  #refused = "";

  /**
   * @param {Sender} sender
   * @param {ReplyDialog} replies
   */
  constructor(sender, replies) {
    byId("command").addEventListener("submit", async (event) => {
      event.preventDefault();
      const line = this.#input.value.trim();
      if (!line) return;
      this.#write("");
      this.#history.push(line);
      this.#recalled = 0;
      const reply = await sender.play(line);
      if (reply.reason && !this.#input.value) this.#write((this.#refused = line)); // to be mended, or sent again
      replies.show(line, reply);
    });
    this.#input.addEventListener("input", () => (this.#refused = ""));
    this.#input.addEventListener("keydown", (event) => this.#completer.takes(event) || this.#press(event));
    if (matchMedia("(pointer: fine)").matches) this.#input.focus({ preventScroll: true });
  }

  /** A refused line that has not been touched since is only there to be read. */
  get isInUse() {
    return !["", this.#refused].includes(this.#input.value.trim());
  }

  /**
   * Adds a name or a cell to what has been typed.
   * @param {string} words
   */
  insert(words) {
    this.#write(`${this.#input.value.trimEnd()} ${words} `.trimStart());
    this.#input.focus();
  }

  /** @param {string} line */
  #write(line) {
    this.#input.value = line;
    this.#completer.close();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") return this.#write("");
    const recalled = this.#recalled + ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? NaN);
    if (!(recalled >= 0 && recalled <= this.#history.length)) return;
    event.preventDefault();
    this.#recalled = recalled;
    this.#write(this.#history[this.#history.length - recalled] ?? "");
  }
}
