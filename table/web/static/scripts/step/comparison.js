// The table as it is and as a correction would leave it, side by side, with what is dropped or in doubt.

import { healthText } from "../draw/cards.js";
import { rowsOf } from "../draw/log.js";
import { emblem } from "../draw/sides.js";
import { html, text } from "../page.js";

const HANDFUL = 6; // of a larger table, only those who change are listed

/** @param {Supposed} supposed */
export function comparison({ before, after, certain, rows }) {
  const everyone = new Map([...before.cards, ...after.cards].map((card) => [card.name, card]));
  const compared = [...everyone.values()].map((card) => {
    const [was, now] = [before, after].map(({ cards }) => factsOfCard(cards.find(({ name }) => name === card.name)));
    return { card, was, now };
  });
  const listed = compared.filter(({ was, now }) => everyone.size <= HANDFUL || `${was}` !== `${now}`);
  const count = compared.length - listed.length;
  const headings = ["as-it-is", certain ? "as-it-would-be" : "as-it-may-be"];
  const table = html(
    "table",
    {},
    html("tr", {}, html("td", {}), headings.map((key) => html("th", { scope: "col" }, text(key)))),
    pair(text("up"), factsOfScene(before), factsOfScene(after)),
    listed.map(({ card, was, now }) => pair([emblem(card), html("bdi", {}, card.name)], was, now)),
    count > 0 && html("tr", {}, html("td", { colspan: 3 }, text("unchanged", { count }))),
  );
  return html("div", { class: "comparison" }, html("div", { class: "rows" }, rowsOf(rows)), table);
}

/** @param {Scene} scene */
const factsOfScene = ({ active, heading, outcome, question }) => [active, heading, outcome, question?.text];

/** @param {Card} [card] */
const factsOfCard = (card) =>
  card ? [healthText(card), ...(card.statuses ?? []), card.holding, card.at && `(${card.at})`] : [text("absent")];

/**
 * @param {import("../page.js").Child} heading
 * @param {(string | undefined)[]} was
 * @param {(string | undefined)[]} now
 */
function pair(heading, was, now) {
  /** @type {(facts: typeof was, others: typeof was, mark: "del" | "ins") => HTMLElement} */
  const cell = (facts, others, mark) =>
    html("td", {}, facts.map((fact) => fact && [html(others.includes(fact) ? "span" : mark, {}, fact), " "]));
  return html("tr", {}, html("th", { scope: "row" }, heading), cell(was, now, "del"), cell(now, was, "ins"));
}
