// The map as it is at one step: its layers, its tokens, and what the pointer or the keyboard is on.

import { around, byId, put, svg, text } from "../page.js";
import { doorName, doorShape, wallShape } from "./barriers.js";
import { ARROWS, Geometry, cellsOf, isPlaced } from "./geometry.js";
import { legend } from "./legend.js";
import { pictureOf } from "./pictures.js";
import { groundOf, terrain } from "./terrain.js";
import { footprints, marker, patch, scaleOf, strokes, tokenParts, trails, translation } from "./tokens.js";
import { Track, lengthText } from "./track.js";
import { Viewport, pointUnder } from "./viewport.js";

/**
 * @typedef {{cell: Cell, name?: string, door?: string}} Spot with the token's name, or the door's number
 * @typedef {{cell: Cell, card?: Placed, door?: Door}} Target
 */

const MARGIN = { before: 58, after: 16 }; // the rulers stand in the first
const TRACK_MARGIN = { before: 30, after: 30 };
const LAYERS = ["terrain", "plans", "cursor", "under", "barriers", "doors", "tokens", "over"];

export class Board {
  /**
   * What choosing something does, and how to say so beforehand.
   * @type {(target: Target, event: MouseEvent | KeyboardEvent) => void}
   */
  onChoose = () => {};
  /** @type {(target: Target) => string | false | null} */
  describeChoice = () => "";
  /** @type {(target: Target | null) => void} */
  onPoint = () => {};
  /** @type {Geometry | Track} */
  geometry = new Geometry({ grid: "square", rows: ["."] });

  #map = byId("map");
  #viewport = new Viewport();
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
  /** The layer for what a line would do. */
  plans = this.#layers.plans;
  /** @type {Map<string, SVGGElement>} */
  #tokens = new Map(); // kept from scene to scene, so that they glide
  /** @type {Map<string, Placed>} */
  #placed = new Map();
  /** @type {MapParts & {picture?: string | null}} */
  #drawn = { ground: { grid: "", rows: [], image: null }, walls: [], doors: [] };
  #area = new Set();
  /** @type {Placed | undefined} */
  #active;
  /** @type {Spot | null} */
  #pointed = null;

  constructor() {
    put(this.#map, Object.values(this.#layers));
    this.#layers.terrain.ariaHidden = "true";
    this.#map.addEventListener("pointermove", (event) => this.#point(this.#spotUnder(event)));
    this.#map.addEventListener("pointerleave", () => this.#point(null));
    this.#map.addEventListener("blur", () => this.#point(null));
    this.#map.addEventListener("click", (event) => this.#choose(this.#spotUnder(event), event));
    this.#map.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {MapParts} map
   * @param {Scene} scene
   * @param {Entry} entry
   */
  draw(map, scene, entry) {
    const area = entry.area ?? [];
    this.#placed = new Map(scene.cards.filter(isPlaced).map((card) => [card.name, card]));
    this.#active = this.#placed.get(scene.active ?? "");
    this.#area = new Set(area.map(String));
    if (map.ground !== this.#drawn.ground) this.#pointed = null;
    if (map.ground.grid === "line") this.#drawTrack(map, scene, entry);
    else this.#drawCells(map);
    this.#drawTokens();

    const [geometry, placed] = [this.geometry, this.#placed];
    const covered = area.length > 0 && patch("area", area, geometry);
    put(this.#layers.under, covered, footprints(placed, geometry), trails(entry, placed, geometry));
    const markers = (scene.markers ?? []).map((each) => marker(each, geometry));
    put(this.#layers.over, markers, strokes(entry, placed, geometry));
    put(byId("legend"), legend(map, area.length > 0));
    this.#viewport.follow(this.#active && geometry.middle(this.#active));
    this.#point(this.#pointed);
  }

  /**
   * Only the layers whose parts have changed.
   * @param {MapParts} map
   */
  #drawCells({ ground, walls, doors }) {
    const [before, picture] = [this.#drawn, pictureOf(ground.image)];
    const isNew = ground !== before.ground;
    const geometry = (this.geometry = new Geometry(ground));
    this.#drawn = { ground, walls, doors, picture };
    if (isNew) this.#frame(MARGIN, text("map", { ...geometry }));
    if (isNew || picture !== before.picture) put(this.#layers.terrain, terrain(ground, picture, geometry));
    if (isNew || walls !== before.walls) {
      put(this.#layers.barriers, wallShape(walls.map((wall) => geometry.ends(wall))));
    }
    if (isNew || doors !== before.doors) {
      const shapes = doors.map((door, number) => doorShape(geometry.ends(door.span), door.open, number));
      put(this.#layers.doors, shapes);
    }
  }

  /**
   * @param {MapParts} map
   * @param {Scene} scene
   * @param {Entry} entry
   */
  #drawTrack(map, scene, entry) {
    const marked = [...(entry.area ?? []), ...(scene.markers ?? []).map((each) => each.at)];
    const track = (this.geometry = new Track([...this.#placed.values()], marked, this.#viewport.pixels));
    this.#drawn = map;
    this.#frame(TRACK_MARGIN, text("track", { places: track.description }));
    put(this.#layers.terrain, track.draw());
    put(this.#layers.barriers);
    put(this.#layers.doors);
  }

  /**
   * @param {typeof MARGIN} margin
   * @param {string} description
   */
  #frame(margin, description) {
    this.#viewport.frame(this.geometry, margin);
    this.#map.ariaLabel = this.#map.closest(".master") ? `${description}. ${text("map-keys")}` : description;
  }

  #drawTokens() {
    for (const [name, token] of this.#tokens) {
      if (!this.#placed.has(name) && this.#tokens.delete(name)) token.remove();
    }
    for (const [name, card] of this.#placed) {
      const token = this.#tokens.get(name) ?? svg("g", { class: "token", "data-name": name });
      this.#tokens.set(name, token);
      token.setAttribute("transform", `${translation(this.geometry.middle(card))} scale(${scaleOf(card)})`);
      put(token, tokenParts(card, card === this.#active));
      if (!token.isConnected) this.#layers.tokens.append(token);
    }
  }

  /** @param {MouseEvent} event */
  #spotUnder(event) {
    const { name, door } = around(event, ".token, .door")?.dataset ?? {};
    const cell = this.geometry.cellAt(...pointUnder(event));
    return cell && { cell, name, door };
  }

  /** @param {Cell} cell */
  #cardsOn(cell) {
    return [...this.#placed.values()].filter((card) => cellsOf(card).some((own) => `${own}` === `${cell}`));
  }

  /**
   * On a line a place is never taken, so only a token stands for a combatant.
   * @param {Spot} spot
   * @returns {Target}
   */
  #targetOf({ cell, name, door }) {
    if (door) return { cell, door: this.#drawn.doors[+door] };
    return { cell, card: this.geometry.isShared ? this.#placed.get(name ?? "") : this.#cardsOn(cell)[0] };
  }

  /** @param {Spot | null} spot */
  #point(spot) {
    this.#pointed = spot;
    put(this.#layers.cursor, spot && !spot.door && patch(null, [spot.cell], this.geometry));
    this.onPoint(spot && this.#targetOf(spot));
    const words = spot ? this.#describe(this.#targetOf(spot)) : "";
    if (byId("pointed").textContent !== words) byId("pointed").textContent = words;
  }

  /** @param {Target} target */
  #describe(target) {
    const choice = this.describeChoice(target);
    const facts = target.door ? [doorName(target.door)] : this.#factsOf(target);
    return [...facts, choice && `→ ${choice}`].filter(Boolean).join(" · ");
  }

  /** @param {Target} target */
  #factsOf({ cell, card }) {
    const { ground, doors } = this.#drawn;
    const isShared = this.geometry.isShared;
    if (isShared && card) cell = card.at;
    const kind = isShared ? "open" : groundOf(ground.rows[cell[1] - 1][cell[0] - 1]);
    return [
      `${cell}`,
      isShared && this.#active && lengthText(Math.abs(cell[0] - this.#active.at[0])),
      kind !== "open" && text(kind),
      this.#area.has(`${cell}`) && text("area"),
      ...doors.filter((door) => door.sides[`${cell}`]).map((door) => `${doorName(door)} (${door.sides[`${cell}`]})`),
      ...this.#cardsOn(cell).map((each) => each.name),
    ];
  }

  /**
   * @param {Spot | null} spot
   * @param {MouseEvent | KeyboardEvent} event
   */
  #choose(spot, event) {
    if (spot) this.onChoose(this.#targetOf(spot), event);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = ARROWS[event.key];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    if (!move) return this.#choose(this.#pointed, event);
    const [x, y] = this.#pointed?.cell ?? this.#active?.at ?? [1, 1];
    const cell = this.geometry.within([x + move[0], y + move[1]]);
    this.#point({ cell });
    this.#viewport.bringIntoSight(this.geometry.centre(cell));
  }
}
