// A player's own record: the players' export, and the seals to audit it against.

import { byId, html, text } from "../page.js";
import { reasonOf, request } from "../server.js";
import { Seals } from "./seals.js";

/** @import { Live } from "../live.js" */
/** @import { Table } from "../table.js" */

const KEEP_MILLISECONDS = 60_000; // a phone asks before it saves

/**
 * @param {Table} table
 * @param {Live} live
 */
export function offerRecord(table, live) {
  const seals = new Seals();
  const file = text("record-file");

  async function keepSeals() {
    const logged = [...byId("log").children].map((item) => Number(item.getAttribute("data-step")));
    seals.keep(await live.entries(logged));
    byId("seal-count").textContent = text(seals.all.length ? "seals-kept" : "no-seals", { count: seals.all.length });
    byId("save-seals").disabled = !seals.all.length;
    byId("rewritten").hidden = await seals.areStillShown(live);
  }

  table.addEventListener("drawn", () => keepSeals().catch((error) => live.fail(error)));
  byId("save-seals").addEventListener("click", () => {
    const flags = seals.all.map((seal) => `--seal ${seal}`).join(" ");
    save(text("seals-file"), new Blob([text("seals-text", { file, flags })], { type: "text/plain" }));
  });
  byId("save-record").addEventListener("click", async () => {
    try {
      save(file, await (await request("_/record", {})).blob());
      byId("record-fault").textContent = "";
    } catch (error) {
      byId("record-fault").textContent = reasonOf(error);
    }
  });
}

/**
 * Not by a link to the route: that would hold the key, and systems note where a download came from.
 * @param {string} name
 * @param {Blob} content
 */
function save(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
