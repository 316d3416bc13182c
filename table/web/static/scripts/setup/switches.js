// The table's options: which side is the players', who rolls real dice, and the house rules.

import { byId, html, put, refill, text } from "../page.js";
import { get } from "../server.js";

/** @import { Panel } from "./panel.js" */

/** @type {() => Promise<Record<string, Switch[]>>} */
const fetchSwitches = () => get("setup/switches");

/** @param {Panel} panel */
export function offerSwitches(panel) {
  // One thing at a time: a switch's line names the whole list, so it must be made after the last has been played.
  let queue = Promise.resolve();
  let flips = 0;

  /** @type {(id: string, isOn: boolean) => void} */
  function flip(id, isOn) {
    flips++;
    queue = queue.then(async () => {
      await panel.attempt(async () => {
        const now = Object.values(await fetchSwitches()).flat().find((each) => each.id === id);
        if (now && now.is_on !== isOn) await panel.send([now.line]); // the tick says what came of it
      });
      flips--;
    });
    redraw();
  }

  /** @type {Map<string, {box: HTMLInputElement, row: HTMLElement}>} kept, so that none is replaced under a finger */
  const ticks = new Map();

  /** @param {Switch} option */
  function tick({ id, label, is_on: isOn }) {
    const box = ticks.get(id)?.box ?? html("input", { type: "checkbox" });
    const row = ticks.get(id)?.row ?? html("label", { class: "tick" }, box, label);
    ticks.set(id, { box, row });
    box.checked = isOn;
    box.onchange = () => flip(id, box.checked);
    return row;
  }

  async function draw() {
    const lists = await fetchSwitches();
    if (flips) return;
    for (const [name, switches] of Object.entries(lists)) {
      const [list, rows] = [byId(`switches-${name}`), switches.map(tick)];
      const isSame = rows.length === list.children.length && rows.every((row, place) => row === list.children[place]);
      if (!rows.length) put(list, text("setup-no-sides"));
      else if (!isSame) refill(list, rows);
    }
  }

  function redraw() {
    queue = queue.then(draw).catch(console.warn); // the page says so if the server is gone
  }
  panel.whileShowing("sides", redraw);
}
