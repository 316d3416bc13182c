// The waiting question's options as buttons, or a field for the dice that it asks for.

import { byId, html, put, text } from "../page.js";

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
  function button(line, label = line) {
    const element = html("button", { type: "button", class: line === label ? "primary" : null }, label);
    element.addEventListener("click", (event) => sender.click(line, event));
    return element;
  }

  function diceForm() {
    const faces = html("input", { "aria-label": text("faces"), placeholder: text("faces"), required: "" });
    faces.inputMode = "numeric";
    const space = html("button", { type: "button", class: "space" }, text("another-die"));
    space.addEventListener("click", () => {
      faces.value += " ";
      faces.focus();
    });
    const form = html(
      "form",
      {},
      faces,
      space,
      html("button", { class: "primary" }, text("send")),
      button("_", text("engine-rolls")),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      sender.click(faces.value, event);
    });
    return form;
  }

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
      question && (question.options.length ? question.options.map((option) => button(option)) : diceForm()),
    );
    if (!wasAnswering) home = focused instanceof HTMLInputElement && focused.id === "line" ? focused : byId("chosen");
    const next = answers.querySelector("input") ?? answers.querySelector("button") ?? (wasAnswering ? home : null);
    if (takesFocus) next?.focus({ preventScroll: true });
  });
}
