// What the lobby, the set-up panel and the players' dialog all do with their forms.

import { byId, text } from "../page.js";
import { Denied, request } from "../server.js";

/**
 * With no limit of time, since it may carry a large file.
 * @type {(method: string, path: string, query?: Record<string, string>, body?: BodyInit) => Promise<any>}
 */
export const ask = async (method, path, query = {}, body = undefined) =>
  (await request(path, query, { method, body })).json();

/**
 * An address of this host, with this page's key and language.
 * @param {string} path
 */
export const keyed = (path) => `${path}${location.search}`;

/** @type {(status: HTMLElement, words: string, isRefusal?: boolean) => void} */
export function report(status, words, isRefusal = false) {
  status.textContent = words;
  status.classList.toggle("refused", isRefusal);
  if (isRefusal) status.scrollIntoView({ block: "nearest" });
}

/**
 * Says that the work is under way, and then what it returns, or why it failed.
 * @param {HTMLElement} status
 * @param {() => Promise<string | void>} work
 */
export async function attempt(status, work) {
  report(status, text("setup-working"));
  try {
    report(status, (await work()) ?? "");
  } catch (error) {
    if (!(error instanceof Denied)) console.warn(error);
    report(status, error instanceof Denied ? error.message : text("setup-no-answer"), true);
  }
}

/**
 * A second press while the first is at work does nothing.
 * @type {(id: string, work: () => Promise<unknown>) => void}
 */
export function onSubmit(id, work) {
  let isAtWork = false;
  byId(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isAtWork) return;
    isAtWork = true;
    await work().finally(() => (isAtWork = false));
  });
}

/**
 * For a file that is chosen in an input, or dropped on an area while the input is in sight.
 * @type {(id: string, area: HTMLElement, use: (file: File) => unknown) => void}
 */
export function onFile(id, area, use) {
  const input = /** @type {HTMLInputElement} */ (byId(id));
  input.addEventListener("change", () => {
    if (input.files?.[0]) use(input.files[0]);
    input.value = ""; // so that the same file can be chosen again, once mended
  });
  area.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  area.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault(); // or the browser would leave the page for the file
    if (input.offsetParent) use(file);
  });
}

/** @param {string} words */
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Those that have every word that is sought, in any case and accents.
 * @type {<Item>(items: Item[], sought: string, wordsOf: (item: Item) => string) => Item[]}
 */
export function matching(items, sought, wordsOf) {
  const words = plain(sought).split(/\s+/);
  return items.filter((item) => words.every((word) => plain(wordsOf(item)).includes(word)));
}

/** @param {ShelvedFight[]} fights */
export const newestFirst = (fights) => fights.sort((one, other) => Date.parse(other.written) - Date.parse(one.written));

/** On one of a host's fights. */
export const fightName = () => decodeURIComponent(location.pathname.split("/").at(-2) ?? "");

/**
 * With a number if it is taken. Some systems take two names that differ only in case for one.
 * @type {(fights: ShelvedFight[], wanted: string, number?: number) => string}
 */
export function freeName(fights, wanted, number = 1) {
  const taken = new Set(fights.map(({ name }) => name.toLowerCase()));
  const numbered = () => (number > 1 ? `${wanted} ${number}` : wanted).normalize();
  while (taken.has(numbered().toLowerCase())) number++;
  return numbered();
}
