// One combatant: its sheet, what it can do now and why not the rest, and the line that is being built for it.
// It needs no map, and shows what the page's key allows, so a seat's page uses it as the game master's does.

import { classes, html, put, refill, text } from "../page.js";
import { Builder } from "./builder.js";
import { harmControls } from "./harm.js";
import { Latest } from "./latest.js";
import { SheetForm } from "./sheet-form.js";
import { button, chips, fold, shortcutTo } from "./widgets.js";

/** @import { Player } from "./builder.js" */

/** It fires `change` when another combatant is asked for, and when one has been drawn. */
export class ActionPanel extends EventTarget {
  /** Beside the name, for whatever the page puts there. */
  tools = html("span", {});
  /** @type {string | null} */
  name = null;
  /** @type {Combatant | null} */
  combatant = null;

  #holder;
  #sender;
  #form;
  #combatants = new Latest("combatant");
  #title = html("h2", {});
  #harm = harmControls((kind, amount, event) => {
    if (this.name) this.#sender.click(`${this.combatant?.controls?.[kind]} ${amount}`, event);
  });
  #borne = chips();
  #actions = html("div", { class: "offers" });
  #unable = fold("", false);
  #conditions = fold(text("desk-conditions"), true);
  #sheet = fold(text("desk-sheet"), true);
  #editing = fold(text("desk-edit"), false);
  #shortcuts = html("span", { class: "shortcuts" }, [this.#conditions, this.#sheet].map(shortcutTo));
  #rulings = chips();
  #rest = html("div", { class: "choices" });

  /**
   * @param {HTMLElement} holder
   * @param {Player} sender
   */
  constructor(holder, sender) {
    super();
    this.#holder = holder;
    this.#sender = sender;
    this.#form = new SheetForm(sender);
    const builder = (this.builder = new Builder(sender));
    const folds = [this.#unable, this.#conditions, this.#sheet, this.#editing].map(({ element }) => element);
    put(this.#editing.body, this.#rulings, this.#form.element);
    put(this.#rest, this.#harm, this.#borne, this.#actions, folds);
    holder.classList.add("action-panel");
    const header = html("header", {}, this.#title, this.#shortcuts, this.tools);
    put(holder, header, builder.element, this.#rest, builder.clauses.element);
    holder.append(builder.glimpse.element);
    builder.glimpse.element.classList.add("glimpse");
    builder.addEventListener("change", () => this.#makeWayForBuilder());
    this.#draw(null);
  }

  /**
   * Also after the fight has changed, for the same name.
   * @param {string | null} name
   */
  async show(name) {
    if (name === this.name) this.builder.refresh();
    else {
      this.builder.cancel();
      this.#holder.scrollTop = 0;
      this.#rest.inert = true; // its buttons are still those of the one before
      this.combatant = null;
    }
    this.name = name;
    this.#holder.ariaBusy = "true";
    this.dispatchEvent(new Event("change"));
    this.#combatants.cancel();
    const combatant = name && (await this.#combatants.ask({ name }));
    if (combatant !== undefined) this.#draw(combatant || null);
  }

  /** @param {Combatant | null} combatant */
  #draw(combatant) {
    this.combatant = combatant;
    this.#holder.ariaBusy = "false";
    this.#holder.classList.toggle("vacant", !combatant);
    this.#rest.inert = false;
    put(this.#title, combatant ? html("bdi", {}, combatant.name) : text("desk-empty"));
    if (combatant) {
      this.builder.fit(combatant);
      this.#drawActions(combatant);
      this.#drawControls(combatant);
      const rows = combatant.rows.map(([label, value]) => [html("dt", {}, label), html("dd", {}, value)]);
      put(this.#sheet.body, html("dl", {}, rows));
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Combatant} combatant */
  #drawActions({ actions }) {
    const groups = Object.entries(actions).map(([heading, offers]) => {
      const able = offers
        .filter(({ reason }, index) => !reason || (heading === "attacks" && index === 0)) // it keeps its place
        .map((offer) => this.#buttonFor(offer));
      const attributes = { class: `chips ${heading}`, role: "group", "aria-label": text(`desk-${heading}`) };
      return able.length > 0 && html("div", attributes, able);
    });
    refill(this.#actions, groups);

    /** @type {Map<string, Offer[]>} */
    const byReason = new Map();
    const unable = Object.values(actions).flat().filter(({ reason }) => reason);
    for (const offer of unable) byReason.set(`${offer.reason}`, [...(byReason.get(`${offer.reason}`) ?? []), offer]);
    const reasons = [...byReason].map(([reason, offers]) =>
      html("li", {}, chips(offers.map((offer) => this.#buttonFor(offer))), html("p", {}, reason)),
    );
    refill(this.#unable.body, html("ul", {}, reasons));
    this.#unable.summary.textContent = text("desk-cannot", { count: unable.length });
    this.#unable.element.hidden = !unable.length;
  }

  /** @param {Combatant} combatant */
  #drawControls({ name, controls }) {
    for (const part of [this.#harm, this.#borne, this.#shortcuts, this.#conditions.element, this.#editing.element]) {
      part.hidden = !controls;
    }
    if (!controls) return;
    const borne = controls.borne.map(({ label, line }) => {
      const attributes = { class: "borne", title: text("desk-clear", { name: label }) };
      return button(attributes, (event) => this.#sender.click(line, event), label);
    });
    refill(this.#borne, borne);
    refill(this.#conditions.body, chips(controls.conditions.map((offer) => this.#buttonFor(offer))));
    refill(this.#rulings, controls.rulings.map((offer) => this.#buttonFor(offer)));
    this.#form.draw([{ label: text("desk-name"), line: controls.rename, value: name }, ...controls.fields]);
  }

  /** @param {Offer} offer */
  #buttonFor(offer) {
    const attributes = { class: classes(offer.reason && "unable"), title: offer.help };
    const note = offer.note && html("small", {}, offer.note);
    return button(attributes, (event) => this.builder.begin(offer, event), offer.label, note);
  }

  /** The keyboard goes with whichever of the two is shown. */
  #makeWayForBuilder() {
    const isBuilding = !this.builder.element.hidden;
    if (isBuilding === this.#rest.hidden) return;
    const hadFocus = this.#holder.contains(document.activeElement);
    this.#rest.hidden = isBuilding;
    this.#holder.scrollTop = 0;
    const shown = isBuilding ? this.builder.element : this.#actions;
    if (hadFocus) shown.querySelector("button")?.focus({ preventScroll: true });
  }
}
