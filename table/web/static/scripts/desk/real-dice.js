// The answer to a request for real dice: a box for each die, or one for the total.

import { html, put, text } from "../page.js";
import { notify } from "./sender.js";
import { button } from "./widgets.js";

/** @import { Sender } from "./sender.js" */

/**
 * @param {Question} question
 * @param {Sender} sender
 */
export function diceForm({ dice, takes_totals: takesTotals }, sender) {
  // A seat may give a total only at a table that takes nothing else.
  const hasChoice = !takesTotals && document.documentElement.matches(".master");
  const faces = dice.map(([, highest]) => box(highest > 1));
  const total = box(true);
  const boxes = html("div", { class: "boxes" });
  const complaint = html("p", { class: "row refused", role: "alert" });
  let isTotal = takesTotals;

  const swap = button({}, () => {
    isTotal = !isTotal;
    draw();
    boxes.querySelector("input")?.focus();
  });

  function draw() {
    const name = (/** @type {number} */ place) =>
      faces.length > 1 ? text("die-of", { die: dice[place][0], number: place + 1 }) : dice[place][0];
    put(
      boxes,
      isTotal
        ? html("label", { class: "total" }, text("total"), total)
        : faces.map((face, place) => html("label", {}, name(place), face)),
    );
    swap.textContent = text(isTotal ? "give-faces" : "give-total");
    complaint.textContent = "";
  }

  /** @type {(line: string, event: Event) => Promise<void>} */
  async function send(line, event) {
    const reply = await sender.click(line, event);
    if (!(reply?.code && form.isConnected)) return;
    notify("");
    complaint.textContent = reply.reason;
  }

  const form = html(
    "form",
    {},
    boxes,
    html("button", { class: "primary" }, text("send")),
    hasChoice && swap,
    button({}, (event) => send("_", event), text("engine-rolls")),
    complaint,
  );
  form.addEventListener("input", () => (complaint.textContent = ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = isTotal ? [total] : faces;
    const line = given.map(({ value }) => value.trim()).join(" ").trim();
    const empty = given.find(({ value }) => !value.trim());
    // `=7` and `_` speak for the whole roll, as in a typed line.
    if (!empty || /[=_]/.test(line)) return send(isTotal ? line.replace(/^(?![=_])/, "=") : line, event);
    if (!isTotal) complaint.textContent = text(hasChoice ? "each-die-or-total" : "each-die");
    empty.focus();
  });
  faces.forEach((_, place) => passOn(faces, dice, place));
  draw();
  return form;
}

/** @param {boolean} isNumeric a keypad has no signs, which some dice show */
function box(isNumeric) {
  const field = html("input", { inputmode: isNumeric ? "numeric" : null, autocomplete: "off", enterkeyhint: "send" });
  field.addEventListener("focus", () => field.select());
  return field;
}

/**
 * Spreads several faces over the boxes, and moves on from one that no digit could follow. The last keeps any more.
 * @param {HTMLInputElement[]} faces
 * @param {Question["dice"]} dice
 * @param {number} place
 */
function passOn(faces, dice, place) {
  const field = faces[place];
  field.addEventListener("input", () => {
    const words = field.value.replace(/^[\s,]+/, "").split(/[\s,]+|(?<=\d)\+/);
    const last = Math.min(place + words.length, faces.length) - 1;
    if (place === faces.length - 1) return;
    for (let at = place; at < last; at++) faces[at].value = words.shift() ?? "";
    if (last === place || words.join("")) faces[last].value = words.join(" ");
    const [face, highest] = [Number(words.join(" ")), dice[last][1]];
    const isWhole = face <= highest && face * 10 > highest;
    const next = faces[isWhole ? last + 1 : last] ?? faces[last];
    if (next === field) return;
    next.focus();
    if (next === faces[last] && words.join("")) next.setSelectionRange(next.value.length, next.value.length);
  });
  field.addEventListener("keydown", ({ key }) => key === "Backspace" && !field.value && faces[place - 1]?.focus());
}
