// Adding from sheets that exist: the game's own, a roster's, a pasted stat block or an earlier fight's survivors.

import { button } from "../desk/widgets.js";
import { sideName } from "../draw/sides.js";
import { byId, html, put, text } from "../page.js";
import { ask, fightName, matching, newestFirst, onFile, onSubmit } from "./forms.js";
import { quoted } from "./panel.js";
import { ownRoster, readRoster } from "./rosters.js";

/** @import { Panel } from "./panel.js" */
/** @import { Roster } from "./rosters.js" */

const MOST_LISTED = 40;
const MOST_SIDES = 6;

/**
 * @param {Panel} panel
 * @param {boolean} hasLobby whether this page's key opens the host's other fights
 */
export function offerFinder(panel, hasLobby) {
  const { words } = panel.form;
  /** @type {Record<string, Roster[]>} by source, the newest first */
  const rosters = { form: [], search: [], paste: [], party: [] };
  /** @type {Record<string, () => Promise<void>>} what each source needs, the first time that it is chosen */
  const firstUse = {
    search: async () => {
      rosters.search.push(await ownRoster());
      draw();
    },
    ...(hasLobby && { party: listEarlierFights }),
  };

  /** @type {(source: string, reading: Promise<Roster>) => Promise<void>} */
  const take = (source, reading) =>
    panel.attempt(async () => {
      rosters[source] = [await reading, ...(source === "search" ? rosters.search : [])];
      byId("sheet-search").value = "";
      byId("bring-options").checked = true;
      draw();
      byId("finder").scrollIntoView({ block: "nearest" });
    });

  /** @type {(roster: Roster, ...parts: unknown[]) => Promise<void>} */
  const add = (roster, ...parts) =>
    panel.attempt(async () => {
      const before = panel.cards.map(({ name }) => name);
      const told = await panel.send([words.add, parts], roster.digest);
      const names = panel.cards.map(({ name }) => name).filter((name) => !before.includes(name));
      const seated = roster.fight && (await seatAgain(roster.fight, names));
      while (byId("bring-options").checked && roster.options.length) {
        for (const line of roster.options.shift()?.lines ?? []) await panel.send([line]);
      }
      byId("options-choice").hidden = !roster.options.length;
      return [seated, told].filter(Boolean).join("\n");
    });

  /** @param {{roster: Roster, sheet: ListedSheet}} found */
  function row({ roster, sheet }) {
    const { name, hp, defence, weapons } = sheet;
    const facts = [hp && `${text("setup-hp")} ${hp}`, defence && `${text("setup-defence")} ${defence}`, ...weapons];
    const addIt = () => {
      const [count, side] = [byId("found-count").valueAsNumber, byId("found-side").value.trim()];
      byId("found-count").value = "1";
      return add(roster, sheet.typed, count > 1 && `x${count}`, side && [words.side, quoted(side)]);
    };
    return html(
      "li",
      {},
      html("div", {}, html("b", {}, name), html("small", {}, facts.filter(Boolean).join(" · "))),
      button({ "aria-label": text("setup-add-named", { name }) }, addIt, text("desk-add")),
    );
  }

  /**
   * Only for a party or an encounter: nobody wants a whole bestiary.
   * @param {Roster} roster
   */
  function wholeSides(roster) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { side, count } of roster.sheets) counts.set(side, (counts.get(side) ?? 0) + count);
    return [...counts]
      .filter(([, count]) => count <= MOST_LISTED)
      .slice(0, MOST_SIDES)
      .map(([side, count]) =>
        button({}, () => add(roster, words.side, quoted(side)), text("setup-add-side", { side: sideName(side), count })),
      );
  }

  function draw() {
    const listed = rosters[panel.chosen("source")];
    const all = unhidden(listed);
    byId("finder").hidden = !all.length;
    if (!all.length) return;
    const [newest] = listed;
    byId("reader-notes").hidden = !newest.notes.length;
    byId("options-choice").hidden = !newest.options.length;
    put(byId("notes"), newest.notes.map((note) => html("li", {}, note)));
    put(byId("brought-options"), newest.options.map(({ about }) => html("li", {}, about)));
    put(byId("whole-sides"), newest.digest && newest.sheets.length > 1 && wholeSides(newest));
    const found = matching(all, byId("sheet-search").value, ({ sheet }) => sheet.name);
    const left = found.length - MOST_LISTED;
    const remark = found.length ? left > 0 && text("setup-narrow", { count: left }) : text("setup-no-match");
    put(byId("found"), found.slice(0, MOST_LISTED).map(row), remark && html("li", { class: "hint" }, remark));
  }

  let drawn = "";
  panel.whileShowing("people", () => {
    const source = panel.chosen("source");
    if (source === drawn) return; // or each line would take the keyboard's place away
    drawn = source;
    byId("sheet-search").value = "";
    draw();
    if (source in firstUse) panel.attempt(() => firstUse[source]().then(() => void delete firstUse[source]));
  });
  byId("sheet-search").addEventListener("input", draw);
  panel.element.addEventListener("drop", (event) => {
    const isRoster = event.dataTransfer?.files.length && panel.chosen("source") !== "party";
    if (isRoster) panel.choose("source", "search");
  });
  onFile("roster-file", document.body, (file) => take("search", readRoster("file", file.name, file)));
  onFile("party-file", document.body, (file) => take("party", readRoster("file", file.name, file)));
  onSubmit("paste", () => take("paste", readRoster("pasted", "", byId("stat-block").value)));
  byId("earlier-fight").addEventListener("change", () => {
    if (byId("earlier-fight").value) take("party", readRoster("fight", byId("earlier-fight").value));
  });
  panel.element.querySelector(".source-paste")?.toggleAttribute("hidden", !panel.form.reads_stat_blocks);
}

/**
 * A sheet hides those of its name in older rosters, and among the game's own.
 * @param {Roster[]} rosters the newest first
 */
function unhidden(rosters) {
  const taken = new Set();
  return rosters.flatMap((roster) => {
    const sheets = roster.sheets.filter(({ name }) => !taken.has(name.toLowerCase()));
    for (const { name } of sheets) taken.add(name.toLowerCase());
    return sheets.map((sheet) => ({ roster, sheet }));
  });
}

/** @type {(fight: string, names: string[]) => Promise<string>} */
async function seatAgain(fight, names) {
  const { players } = await ask("POST", "_/rosters/seats", {}, JSON.stringify({ fight, names }));
  return players.length ? text("setup-seated", { players: players.join(", ") }) : "";
}

async function listEarlierFights() {
  const own = fightName();
  const others = newestFirst(await ask("GET", "../../fights")).filter(({ name, game }) => game && name !== own);
  put(byId("earlier-fight"), new Option(text("setup-choose-fight"), ""), others.map(({ name }) => new Option(name, name)));
  byId("earlier-choice").hidden = !others.length;
}
