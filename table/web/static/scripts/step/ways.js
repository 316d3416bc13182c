// The ways to correct a step. Each has its fields, and the line that they come to, if any yet.

import { data, html, text } from "../page.js";
import { post } from "../server.js";

/** @typedef {{name: string, fields: HTMLElement, line: () => string | null | Promise<string | null>}} Way */

/**
 * Only those for which the step has something.
 * @param {Changeable} past
 */
export function waysToCorrect(past) {
  const { step } = past;
  /** @type {Way} */
  const strike = { name: "strike", fields: fieldsOf(), line: () => `${data.verbs.strike} ${step}` };
  const pointed = [changing(past), answering(past)].filter(({ fields }) => fields.hasChildNodes());
  return [...pointed, forgotten(past), strike, retyping(past)];
}

/** @type {(past: Changeable) => Way} */
function changing(past) {
  const targets = past.targets.map((name) => menu(past.combatants, name));
  const weapon = menu(past.weapons, past.weapon);
  const amount = textField(past.amount);
  const bonuses = (past.bonuses ? [...past.bonuses, { value: 0, reason: "" }] : []).map(({ value, reason }) => ({
    value: numberField(value),
    reason: textField(reason),
  }));
  const edges = ["", "advantage", "disadvantage"];
  const edge = menu(edges.map((kind) => [kind, text(`fix-${kind || "neither"}`)]), past.edge);
  const rolls = past.rolls.map(({ label, faces }) =>
    faces.map((face, place) => numberField(face, text("fix-die", { roll: label, number: place + 1 }))),
  );
  const read = () => ({
    targets: targets.map(({ value }) => value),
    weapon: weapon.value,
    amount: amount.value,
    bonuses: bonuses.map(({ value, reason }) => ({ value: Number(value.value), reason: reason.value })),
    edge: edge.value,
  });
  const readFaces = () => rolls.map((dice) => dice.map(({ value }) => Number(value)));
  const [first, firstFaces] = [read(), readFaces()];

  return {
    name: "change",
    fields: fieldsOf(
      ...targets.map((target) => labelled("fix-target", target)),
      past.weapons.length > 1 && labelled("fix-weapon", weapon),
      past.amount !== null && labelled("fix-amount", amount),
      past.bonuses && labelled("fix-edge", edge),
      ...bonuses.map(({ value, reason }) =>
        html("div", { class: "pair" }, labelled("fix-bonus", value), labelled("fix-reason", reason)),
      ),
      ...rolls.map((dice, place) => html("fieldset", {}, html("legend", {}, past.rolls[place].label), dice)),
    ),
    async line() {
      const [changes, faces] = [changed(first, read()), changed(firstFaces, readFaces())];
      if (!Object.keys({ ...changes, ...faces }).length) return null;
      const words = await post("amendment", JSON.stringify({ ...changes, faces }), { step: past.step });
      return `${data.verbs.amend} ${past.step} ${words}`;
    },
  };
}

/** @type {(past: Changeable) => Way} */
function answering({ choices }) {
  const menus = choices.map(({ options, chosen }) => menu(options.map((option) => [option, option]), chosen));
  const fields = fieldsOf(...menus.map((each, place) => html("label", { class: "wide" }, choices[place].question, each)));
  // A correction changes one answer.
  fields.addEventListener("input", ({ target }) =>
    menus.forEach((each, place) => each !== target && (each.value = choices[place].chosen)),
  );
  return {
    name: "answer",
    fields,
    line() {
      const place = menus.findIndex(({ value }, at) => value !== choices[at].chosen);
      return place < 0 ? null : `${data.verbs.amend} ${choices[place].step} ${menus[place].value}`;
    },
  };
}

/** @type {(past: Changeable) => Way} */
function forgotten({ step, combatants, conditions, subject }) {
  const kinds = [...(conditions.length ? ["apply"] : []), "damage", "heal"].filter(() => combatants.length);
  const kind = menu([...kinds, "other"].map((each) => [each, text(`fix-${each}`)]));
  const who = menu(combatants, subject);
  const condition = menu([["", text("fix-choose")], ...conditions.map((name) => /** @type {Choosable} */ ([name, name]))]);
  const [amount, other] = [numberField(null), textField("")];
  const detail = () => ({ apply: condition, other })[kind.value] ?? amount;
  const labels = [
    labelled("fix-who", who),
    labelled("fix-condition", condition),
    labelled("fix-amount", amount),
    labelled("new-line", other, "wide"),
  ];
  const showNeeded = () => {
    for (const label of labels) label.hidden = label.contains(who) ? detail() === other : !label.contains(detail());
  };
  kind.addEventListener("input", showNeeded);
  showNeeded();
  return {
    name: "forgotten",
    fields: fieldsOf(labelled("fix-what", kind), ...labels),
    line() {
      const lead = detail() === other ? [] : [data.verbs[kind.value], who.value];
      return detail().value ? [data.verbs.insert, step, ...lead, detail().value].join(" ") : null;
    },
  };
}

/** @type {(past: Changeable) => Way} */
function retyping({ step, typed }) {
  const field = textField(typed);
  return {
    name: "retype",
    fields: fieldsOf(labelled("new-line", field, "wide")),
    line: () => (field.value.trim() && field.value !== typed ? `${data.verbs.amend} ${step} ${field.value}` : null),
  };
}

/**
 * The parts of `now` that are not as they were.
 * @param {object} was
 * @param {object} now
 */
function changed(was, now) {
  const before = Object.values(was).map((part) => JSON.stringify(part));
  return Object.fromEntries(Object.entries(now).filter(([, part], place) => JSON.stringify(part) !== before[place]));
}

/** @param {(HTMLElement | false | null)[]} fields */
const fieldsOf = (...fields) => html("div", { class: "fields" }, fields);

/** @type {(key: string, field: HTMLElement, look?: string) => HTMLElement} */
const labelled = (key, field, look) => html("label", { class: look }, html("span", {}, text(key)), field);

/** @type {(options: Choosable[], chosen?: string | null) => HTMLSelectElement} */
const menu = (options, chosen) =>
  html(
    "select",
    {},
    options.map(([value, label]) => html("option", { value, selected: value === chosen ? "" : null }, label)),
  );

/** @param {string | null} value */
const textField = (value) => html("input", { value, autocomplete: "off", autocapitalize: "off", spellcheck: false });

/** @type {(value: number | null, name?: string) => HTMLInputElement} */
const numberField = (value, name) => html("input", { type: "number", value, "aria-label": name });
