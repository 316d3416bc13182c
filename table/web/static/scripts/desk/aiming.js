// The map as a way to fill in the panel's line, and what that line would do drawn on it.

import { isPlaced } from "../draw/geometry.js";
import { plan } from "../draw/plan.js";
import { put } from "../page.js";
import { isByFinger } from "./builder.js";
import { Latest } from "./latest.js";

/** @import { Table } from "../table.js" */
/** @import { ActionPanel } from "./panel.js" */
/** @import { Player } from "./builder.js" */

/** @typedef {{cell?: Cell, card?: Card, door?: Door}} Pointed */

export class Aiming {
  #table;
  #panel;
  #sender;
  #reaches = new Latest("reach");
  /** @type {Cell[]} */
  #reach = [];

  /**
   * @param {Table} table
   * @param {ActionPanel} panel
   * @param {Player} sender
   */
  constructor(table, panel, sender) {
    this.#table = table;
    this.#panel = panel;
    this.#sender = sender;
    const { builder } = panel;
    for (const each of [panel, builder]) each.addEventListener("change", () => this.#findReach());
    for (const each of [builder.glimpse, builder.foresight]) each.addEventListener("change", () => this.#draw());
    table.addEventListener("drawn", () => this.#draw());
    table.board.onPoint = (target) => this.consider(target);
  }

  /**
   * Whether the click was for the line that is being built, or a move. Any other is left to the page.
   * @param {Pointed} target
   * @param {Event} event
   */
  takes(target, event) {
    const { builder } = this.#panel;
    const stroll = this.strollTo(target);
    if (!(builder.isBuilding || stroll)) return false;
    if (stroll && !isByFinger(event)) this.#sender.click(stroll, event);
    else {
      if (stroll) builder.begin({ label: "", line: `${this.#panel.combatant?.stroll}` });
      builder.point((blanks) => this.#wordsFor(target, blanks), event);
    }
    return true;
  }

  /** @param {Pointed | null} target */
  consider(target) {
    const { builder, combatant } = this.#panel;
    const stroll = target && this.strollTo(target);
    if (!target || this.#table.isPast) builder.glimpse.clear();
    else if (stroll) builder.glimpse.look(stroll, "", Boolean(combatant?.controls));
    else builder.consider(builder.pointed((blanks) => this.#wordsFor(target, blanks)));
  }

  /**
   * The line of a click on a free cell, while no other is being built.
   * @param {Pointed} target
   */
  strollTo({ cell, card, door }) {
    const { builder, combatant } = this.#panel;
    return cell && !card && !door && !builder.isBuilding && combatant?.stroll
      ? `${combatant.stroll} ${this.#wayTo(cell)}`
      : null;
  }

  /**
   * @param {Pointed} target
   * @param {Blank[]} blanks
   */
  #wordsFor({ cell, card }, blanks) {
    const names = blanks.flatMap(({ kind, options }) => (kind === "name" ? options : []));
    const [named, place] = [names.find(({ label }) => label === card?.name), blanks.find(({ kind }) => kind === "cell")];
    if (named || !(place && cell)) return named?.words;
    return this.#panel.builder.line === this.#panel.combatant?.stroll ? this.#wayTo(cell) : `${place.lead} ${cell}`.trim();
  }

  get #actor() {
    return this.#table.scene.cards.filter(isPlaced).find(({ name }) => name === this.#panel.name);
  }

  /**
   * On a line too long for a click to pick out one place, it picks a direction.
   * @param {Cell} cell
   */
  #wayTo(cell) {
    const [actor, { scene, board }] = [this.#actor, this.#table];
    if (!actor) return `${cell}`;
    /** @param {Cell} at */
    const offset = (at) => at[0] - actor.at[0];
    const [foe] = scene.cards
      .filter(isPlaced)
      .filter((card) => card.side !== actor.side && offset(card.at))
      .sort((one, other) => Math.abs(offset(one.at)) - Math.abs(offset(other.at)));
    if (!(board.geometry.isCoarse && foe && scene.started)) return `${board.geometry.destination(actor, cell)}`;
    return `${this.#panel.combatant?.words[offset(cell) * offset(foe.at) > 0 ? "towards" : "away-from"]} ${foe.typed}`;
  }

  async #findReach() {
    const { builder, combatant } = this.#panel;
    const place = builder.blanks.find(({ kind }) => kind === "cell");
    const line = builder.isBuilding ? place && `${builder.line} ${place.lead}` : combatant?.stroll;
    this.#reaches.cancel();
    this.#reach = [];
    this.#draw();
    const reach = line && (await this.#reaches.ask({}, line));
    if (!reach) return;
    this.#reach = reach;
    this.#draw();
  }

  #draw() {
    const { board, isPast, scene } = this.#table;
    const { glimpse, foresight } = this.#panel.builder;
    const preview = glimpse.preview ?? foresight.preview ?? {};
    put(board.plans, !isPast && scene.map && plan(this.#reach, preview, this.#actor, board.geometry));
    for (const each of document.querySelectorAll(".card, .token")) {
      const name = each.getAttribute("data-name") ?? "";
      each.classList.toggle("caught", Boolean(preview.caught?.includes(name)));
      each.classList.toggle("chosen", name === this.#panel.name && name !== scene.active);
    }
  }
}
