// The lobby: making a fight, and the list of those that there are.

import { button, onPress } from "./desk/widgets.js";
import { offerOtherLanguage } from "./language.js";
import { byId, html, put, text } from "./page.js";
import { ask, attempt, freeName, keyed, matching, newestFirst, onFile } from "./setup/forms.js";
import { offerThemes } from "./theme.js";

const FIGHTS_AT_A_TIME = 50;
const { lang } = document.documentElement;
const WHEN = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

const games = /** @type {HTMLElement[]} */ ([...byId("games").children]);
const titles = new Map(games.map(({ dataset }) => [dataset.game, dataset.title]));
/** @type {ShelvedFight[]} */
let fights = [];
let shown = FIGHTS_AT_A_TIME;

/** @type {(name: string, route?: string) => string} */
const addressOf = (name, route = "") => keyed(`f/${encodeURIComponent(name)}/${route}`);

/** @param {ShelvedFight} fight */
const gameOf = ({ game }) => (game ? (titles.get(game) ?? game) : text("unreadable"));

async function load() {
  fights = newestFirst(await ask("GET", "fights"));
  byId("fight-name").placeholder = freeName(fights, text("usual-name"));
  draw();
}

function draw() {
  const found = matching(fights, byId("fight-search").value, (fight) => `${fight.name} ${gameOf(fight)}`);
  const nothing = html("li", { class: "hint" }, text(fights.length ? "setup-no-match" : "none"));
  put(byId("fights"), found.length ? found.slice(0, shown).map(row) : nothing);
  byId("more-fights").hidden = found.length <= shown;
  byId("more-fights").textContent = text("more", { count: found.length - shown });
}

/** @param {ShelvedFight} fight */
function row(fight) {
  const { name, steps, written } = fight;
  const facts = [gameOf(fight), steps && text("steps", { steps }), WHEN.format(new Date(written))];
  const labelled = (/** @type {string} */ key) => ({ class: "plain", "aria-label": text(key, { name }) });
  return html(
    "li",
    {},
    html("div", {}, html("a", { href: addressOf(name) }, name), html("small", {}, facts.filter(Boolean).join(" · "))),
    steps !== null && [
      button(labelled("copy-named"), () => copy(name), text("copy")),
      html("a", { ...labelled("download-named"), href: addressOf(name, "backup") }, text("download")),
    ],
  );
}

/**
 * @param {string} game
 * @param {string} kind "game" for an empty fight, or "example"
 */
function create(game, kind) {
  const field = byId("fight-name");
  const usual = kind === "example" ? freeName(fights, text("example-name", { game })) : field.placeholder;
  return attempt(byId("new-status"), async () => {
    const made = await ask("POST", "fights", {}, JSON.stringify({ name: field.value.trim() || usual, [kind]: game }));
    location.assign(addressOf(made.name));
  });
}

/**
 * @param {string} done the key of what to say
 * @param {() => Promise<{name: string}>} make
 */
function shelve(done, make) {
  return attempt(byId("shelf-status"), async () => {
    const made = await make();
    byId("fight-search").value = "";
    await load();
    byId("fights").querySelector("a")?.focus();
    return text(done, made);
  });
}

/** @param {string} original */
function copy(original) {
  const name = freeName(fights, text("copy-name", { name: original }));
  return shelve("copied", () => ask("POST", "fights", {}, JSON.stringify({ name, copy: original })));
}

onFile("fight-file", document.body, (file) => {
  const name = freeName(fights, file.name.replace(/\.\w+$/, ""));
  return shelve("imported", () => ask("PUT", `fights/${encodeURIComponent(name)}`, {}, file));
});
for (const game of games) {
  for (const each of game.querySelectorAll("button")) {
    onPress(each, () => create(game.dataset.game ?? "", each.value));
  }
}
byId("fight-search").addEventListener("input", () => {
  shown = FIGHTS_AT_A_TIME;
  draw();
});
byId("more-fights").addEventListener("click", () => {
  shown += FIGHTS_AT_A_TIME;
  draw();
});

offerOtherLanguage();
offerThemes();
addEventListener("pageshow", () => attempt(byId("shelf-status"), load)); // also on coming back from a fight
