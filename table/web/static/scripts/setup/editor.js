// The dialog in which a sheet is changed while the set-up panel hides the desk's own form.

import { Latest } from "../desk/latest.js";
import { SheetForm } from "../desk/sheet-form.js";
import { dialogById } from "../desk/widgets.js";
import { byId, put, text } from "../page.js";
import { attempt, report } from "./forms.js";

/** @import { Panel } from "./panel.js" */

/**
 * @param {Panel} panel
 * @returns {(name: string) => Promise<void>} what opens it
 */
export function offerEditor(panel) {
  const [dialog, status] = [dialogById("editor"), byId("editor-status")];
  const combatants = new Latest("combatant");
  const form = new SheetForm({ click: (line) => attempt(status, () => play(line)) });
  let [name, renaming] = ["", ""];

  /** @param {string} line */
  async function play(line) {
    const newName = line.startsWith(`${renaming} `) && line.slice(renaming.length).trim();
    const told = await panel.send([line]);
    name = newName || name;
    await draw();
    return told;
  }

  async function draw() {
    /** @type {Combatant | null | undefined} */
    const combatant = await combatants.ask({ name });
    if (!combatant?.controls) return false;
    renaming = combatant.controls.rename;
    byId("editor-title").textContent = combatant.name;
    form.draw([{ label: text("desk-name"), line: renaming, value: combatant.name }, ...combatant.controls.fields]);
    return true;
  }

  put(byId("editor-fields"), form.element);
  return async (chosen) => {
    name = chosen;
    report(status, text("setup-edit-how"));
    if (await draw()) dialog.showModal();
  };
}
