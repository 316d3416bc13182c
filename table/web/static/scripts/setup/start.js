// The panel's last button, which leads from pane to pane and then starts the fight.

import { onPress } from "../desk/widgets.js";
import { sideName } from "../draw/sides.js";
import { byId, put, text } from "../page.js";
import { quoted } from "./panel.js";

/** @import { Panel } from "./panel.js" */

/** @type {Record<string, string>} */
const NEXT_PANE = { people: "map", map: "sides" };

/** @param {Panel} panel */
export function offerStart(panel) {
  const { words } = panel.form;
  const [next, surprise] = [byId("setup-next"), byId("surprise")];
  const hasStarted = () => Boolean(panel.table.scene.started);

  onPress(next, async () => {
    const pane = NEXT_PANE[panel.chosen("pane")];
    if (hasStarted()) return panel.setOpen(false);
    if (pane) {
      panel.choose("pane", pane);
      return panel.setOpen(true); // which takes the keyboard to its top
    }
    await panel.attempt(async () => {
      await panel.send([words.start, surprise.value && [words.surprise, quoted(surprise.value)]]);
      panel.choose("pane", "people"); // ready for reinforcements
    });
  });

  panel.addEventListener("shown", () => {
    const pane = NEXT_PANE[panel.chosen("pane")];
    next.textContent = text(hasStarted() ? "setup-done" : pane ? `setup-to-${pane}` : "setup-start");
    next.classList.toggle("primary", !pane && !hasStarted());
    byId("surprise-choice").hidden = hasStarted();
  });

  panel.whileShowing("sides", () => {
    byId("one-side").hidden = panel.sides.length !== 1;
    const chosen = surprise.value;
    const sides = panel.sides.map(
      (side) => new Option(text("setup-surprises", { side: sideName(side) }), side, false, side === chosen),
    );
    put(surprise, new Option(text("setup-no-surprise"), ""), sides);
  });
}
