// Sheets that the server has read for this page, and the way by which a line draws on them.

import { Denied, get, post } from "../server.js";
import { ask } from "./forms.js";

/** @typedef {{sheets: ListedSheet[], notes: string[], options: BroughtOption[], digest?: string, fight?: string}} Roster */

/** @type {Map<string, (query: Record<string, string>) => Promise<any>>} what sends each again, by its digest */
const uploads = new Map();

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
  const roster = await upload();
  uploads.set(roster.digest, upload);
  return kind === "fight" ? { ...roster, fight: name } : roster;
}

/**
 * A host that lacks the roster is sent it again, together with the line.
 * @param {string} digest
 * @param {string} line as `POST /lines` takes it
 * @returns {Promise<Reply>}
 */
export async function postDrawingOn(digest, line) {
  try {
    return await post("rosters/lines", line, { digests: digest });
  } catch (error) {
    const upload = error instanceof Denied && error.code === "roster-not-here" && uploads.get(digest);
    if (upload) return upload({ line });
    throw error;
  }
}
