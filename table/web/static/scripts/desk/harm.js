// Damage and healing for the chosen combatant: an amount that is typed, or one that is tapped.

import { html, text } from "../page.js";
import { button, chips } from "./widgets.js";

const AMOUNTS = [1, 2, 5, 10];

/** @param {(kind: "damage" | "heal", amount: string, event: Event) => void} play */
export function harmControls(play) {
  const amount = html("input", {
    placeholder: text("desk-amount"),
    "aria-label": text("desk-amount"),
    required: "",
    autocomplete: "off",
  });
  const heal = html("button", { class: "heal" }, text("desk-heal"));
  const form = html("form", {}, amount, html("button", { class: "damage" }, text("desk-damage")), heal);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play(event.submitter === heal ? "heal" : "damage", amount.value, event);
    form.reset();
  });

  /** @type {(kind: "damage" | "heal", sign: string) => HTMLElement[]} */
  const taps = (kind, sign) =>
    AMOUNTS.map((each) => {
      const attributes = { class: kind, title: text(`desk-${kind}-by`, { amount: each }) };
      return button(attributes, (event) => play(kind, `${each}`, event), `${sign}${each}`);
    });
  return html("div", { class: "harm" }, form, chips(taps("damage", "−"), taps("heal", "+")));
}
