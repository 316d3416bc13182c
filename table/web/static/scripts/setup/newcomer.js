// The form that adds a combatant. Its further fields are the game's.

import { byId, html, put, text } from "../page.js";
import { Denied, post } from "../server.js";
import { onSubmit } from "./forms.js";
import { quoted } from "./panel.js";
import { Picker } from "./picker.js";

/** @import { Panel } from "./panel.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {{word: string, control: Control, picker?: Picker, element: HTMLElement}} FormField */
/** @typedef {[control: Control, part: string | false]} Said what one control gives to the line */

/** @param {Panel} panel */
export function offerNewcomer(panel) {
  const { words, fields, weapons } = panel.form;
  const form = byId("newcomer");
  const input = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

  const arms = { ...listEntry("weapons", text("setup-weapons"), "", weapons), word: words.with };
  const entries = fields.map(entryFor);
  const inGroup = (/** @type {string} */ name) => entries.filter((_, place) => fields[place].group === name);
  const everyday = [arms, ...inGroup("everyday")].sort((one, other) => Number(!!one.picker) - Number(!!other.picker));
  put(byId("scores"), inGroup("scores").map(({ element }) => element));
  put(byId("everyday-fields"), everyday.map(({ element }) => element));
  put(byId("more-fields"), inGroup("more").map(({ element }) => element));
  input("side").addEventListener("focus", () => input("side").select());

  /** The weapons come before the fields that may name them. */
  function line() {
    /** @type {(word: string, control: Control, value?: string) => Said} */
    const said = (word, control, value = control.value) => [control, value.trim() && `${word} ${value.trim()}`];
    /** @type {Said[]} */
    const all = [
      [input("called"), `${words.add} ${quoted(input("called").value)}`],
      [input("count"), Number(input("count").value) > 1 && `x${input("count").value}`],
      said(words.side, input("side"), input("side").value.trim() && quoted(input("side").value)),
      ...["hp", "defence"].map((name) => said(words[name], input(name))),
      [input("secret"), input("secret").checked && words.secret],
      ...[arms, ...entries].map(({ word, control, picker }) => said(word, control, picker?.value)),
    ];
    return all.filter(([, part]) => part);
  }

  const unmark = () => form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  form.addEventListener("input", unmark);

  onSubmit("newcomer", () =>
    panel.attempt(async () => {
      const said = line();
      unmark();
      const told = await panel.send(said.map(([, part]) => part)).catch((refusal) => blame(said, refusal));
      const side = input("side").value; // the next one is likely an ally
      form.reset();
      for (const { picker } of [arms, ...entries]) picker?.clear();
      input("side").value = side;
      input("called").focus();
      return told;
    }),
  );
}

/**
 * Marks the field at fault, and throws a refusal that names it.
 * @param {Said[]} said
 * @param {unknown} refusal of the whole line
 * @returns {Promise<never>}
 */
async function blame(said, refusal) {
  const fault = await post("setup/fault", JSON.stringify({ parts: said.map(([, part]) => part) })).catch(() => null);
  if (!fault) throw refusal;
  const [control] = said[fault.place];
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.focus();
  control.scrollIntoView({ block: "center" });
  const field = control.closest("label")?.firstChild?.textContent?.trim();
  throw new Denied({ reason: text("setup-fault", { field, reason: fault.reason ?? text("setup-unreadable") }), code: "" });
}

/** @type {(label: string, about: string, control: Control) => HTMLElement} */
const labelled = (label, about, control) =>
  html("label", { title: about }, html("b", {}, label), about && html("small", {}, about), control);

/** @type {(name: string, label: string, about: string, items: SetupItem[]) => Omit<FormField, "word">} */
function listEntry(name, label, about, items) {
  const picker = new Picker(name, items);
  const element = html("div", { class: "picker" }, labelled(label, about, picker.input), picker.parts);
  return { control: picker.input, picker, element };
}

/** @type {(field: SetupField, place: number) => FormField} */
function entryFor({ word, about, is_number: isNumber, choices, items, example }, place) {
  const [name, label] = [`field-${place}`, word[0].toUpperCase() + word.slice(1).replaceAll("_", " ")];
  if (items.length) return { word, ...listEntry(name, label, about, items) };
  const placeholder = example && text("setup-example", { example });
  const control = choices.length
    ? html("select", { name }, ["", ...choices].map((choice) => new Option(choice)))
    : html("input", { name, type: isNumber ? "number" : "text", placeholder });
  return { word, control, element: labelled(label, about, control) };
}
