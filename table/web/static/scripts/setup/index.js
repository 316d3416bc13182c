// Puts together the set-up of a fight, once the server has said what its game asks for.

import { byId } from "../page.js";
import { get, pause } from "../server.js";
import { offerFinder } from "./finder.js";
import { keyed } from "./forms.js";
import { offerMaps } from "./maps.js";
import { offerNewcomer } from "./newcomer.js";
import { Panel } from "./panel.js";
import { listPresent } from "./present.js";
import { offerSeats } from "./seats.js";
import { offerStart } from "./start.js";
import { offerSwitches } from "./switches.js";

/** @import { Sender } from "../desk/sender.js" */
/** @import { Table } from "../table.js" */

const RETRY_MILLISECONDS = 2000;

/**
 * @param {Table} table
 * @param {Sender} sender
 */
export async function offerSetup(table, sender) {
  offerSeats(table);
  const { form, has_lobby: hasLobby } = await askUntilAnswered();
  Object.assign(byId("to-lobby"), { hidden: !hasLobby, href: keyed("../../") });
  const panel = new Panel(table, sender, form);
  offerNewcomer(panel);
  offerFinder(panel, hasLobby);
  listPresent(panel);
  offerMaps(panel);
  offerSwitches(panel);
  offerStart(panel);
  panel.follow();
}

/** @returns {Promise<{form: SetupForm, has_lobby: boolean}>} */
async function askUntilAnswered() {
  for (;;) {
    try {
      return await get("setup/form");
    } catch {
      await pause(RETRY_MILLISECONDS); // the page says that it is offline
    }
  }
}
