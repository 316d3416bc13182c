// The waiting question's options as buttons, or boxes for the dice that it asks for.

import { byId, put } from "../page.js";
import { diceForm } from "./real-dice.js";
import { button } from "./widgets.js";

/** @import { Table } from "../table.js" */
/** @import { Sender } from "./sender.js" */

/**
 * @param {Table} table
 * @param {Sender} sender
 */
export function offerAnswers(table, sender) {
  /** @type {string | null | undefined} */
  let shown;
  /** Where the keyboard goes after the last answer. Never to a button, which a key that is still down would press. */
  let home = byId("chosen");
  home.tabIndex = -1;

  /** @param {string} line */
  const choice = (line) => button({ class: "primary" }, (event) => sender.click(line, event), line);

  table.addEventListener("drawn", () => {
    const question = table.isPast ? null : table.scene.question;
    const asked = question && `${document.body.dataset.step} ${question.text}`; // a private one makes no step
    if (asked === shown) return; // what has been typed stays
    shown = asked;
    const answers = byId("answers");
    const focused = document.activeElement;
    const wasAnswering = answers.contains(focused);
    const isTyping = focused instanceof HTMLInputElement && focused.value && !wasAnswering;
    // Dice are about to be typed. An option never takes the focus, lest a key that is still down press it.
    const takesFocus = wasAnswering || !(isTyping || question?.options.length);
    put(
      answers,
      question && (question.options.length ? question.options.map(choice) : diceForm(question, sender)),
    );
    if (!wasAnswering) home = focused instanceof HTMLInputElement && focused.id === "line" ? focused : byId("chosen");
    const next = answers.querySelector("input") ?? answers.querySelector("button") ?? (wasAnswering ? home : null);
    if (takesFocus) next?.focus({ preventScroll: true });
  });
}
