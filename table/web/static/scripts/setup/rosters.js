// Sheets that the server has read for this page, and the way by which a line draws on them.

import { Denied, get } from "../server.js";
import { ask } from "./forms.js";

/** @import { Via } from "../desk/sender.js" */

/** @typedef {{sheets: ListedSheet[], notes: string[], options: string[], via?: Via}} Roster */

/**
 * The game's creatures, which every host has.
 * @returns {Promise<Roster>}
 */
export const ownRoster = async () => ({ ...(await get("rosters/own")), notes: [], options: [] });

/**
 * @param {"file" | "pasted" | "fight"} kind
 * @param {string} name of the file or the fight
 * @param {Blob | string} [content]
 * @returns {Promise<Roster>}
 */
export async function readRoster(kind, name, content) {
  // A copy, since a browser refuses to send a file that has been saved again since it was chosen.
  const kept = content instanceof Blob ? await content.arrayBuffer() : content;
  const upload = (query = {}) => ask("POST", `_/rosters/${kind}`, { name, ...query }, kept);
  const { digest, ...roster } = await upload();

  /** @type {Via} */
  async function via(line) {
    try {
      return await ask("POST", "_/rosters/lines", { digests: digest }, line);
    } catch (error) {
      if (error instanceof Denied && error.code === "roster-not-here") return upload({ line });
      throw error;
    }
  }
  return { ...roster, via };
}
