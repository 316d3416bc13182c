// The form that adds a combatant. Its further fields are the game's.

import { byId, html, put, text } from "../page.js";
import { button, onSubmit } from "./forms.js";
import { quoted } from "./panel.js";

/** @import { Panel } from "./panel.js" */

/** @param {Panel} panel */
export function offerNewcomer(panel) {
  const { words, fields, weapons } = panel.form;
  const [form, armoury, carried] = [byId("newcomer"), byId("armoury"), byId("carried")];
  const input = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

  put(byId("more-fields"), fields.map(fieldFor));
  put(armoury, new Option(text("setup-add-weapon"), ""), weapons.map(([name, typed]) => new Option(name, typed)));

  // Arrow keys change a list at each step, so a weapon that is chosen by keyboard is taken on leaving it.
  let isByKeyboard = false;
  armoury.addEventListener("keydown", () => (isByKeyboard = true));
  armoury.addEventListener("pointerdown", () => (isByKeyboard = false));
  armoury.addEventListener("change", () => isByKeyboard || keepWeapon());
  armoury.addEventListener("blur", keepWeapon);
  input("side").addEventListener("focus", () => input("side").select());

  function keepWeapon() {
    if (!armoury.value) return;
    const name = armoury.selectedOptions[0].text;
    const chip = button({ value: armoury.value, "aria-label": text("setup-remove", { name }) }, `${name} ✕`, () => {
      chip.remove();
      armoury.focus();
    });
    carried.append(chip);
    armoury.value = "";
  }

  function line() {
    keepWeapon();
    const said = (/** @type {string} */ word, /** @type {string} */ value) => value.trim() && [word, value.trim()];
    const arms = [...carried.querySelectorAll("button")].map((chip) => chip.value);
    return [
      [words.add, quoted(input("called").value), Number(input("count").value) > 1 && `x${input("count").value}`],
      input("side").value.trim() && [words.side, quoted(input("side").value)],
      ["hp", "defence"].map((name) => said(words[name], input(name).value)),
      input("secret").checked && words.secret,
      fields.map(({ word }, place) => said(word, input(`field-${place}`).value)),
      said(words.with, arms.join(", ")),
    ];
  }

  onSubmit("newcomer", () =>
    panel.attempt(async () => {
      const told = await panel.send(line());
      const side = input("side").value; // the next one is likely an ally
      form.reset();
      put(carried);
      input("side").value = side;
      input("called").focus();
      return told;
    }),
  );
}

/** @type {(field: SetupField, place: number) => HTMLElement} */
function fieldFor({ word, about, is_number: isNumber, choices }, place) {
  const name = `field-${place}`;
  const control = choices.length
    ? html("select", { name }, ["", ...choices].map((choice) => new Option(choice)))
    : html("input", { name, type: isNumber ? "number" : "text" });
  return html("label", {}, html("b", {}, word.replaceAll("_", " ")), about && html("small", {}, about), control);
}
