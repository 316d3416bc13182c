// Each side has a colour and a shape, so that neither is the only signal.

import { classes, data, svg } from "../page.js";
import { pictureOf } from "./pictures.js";

const SHAPES = [
  "M0-38a38 38 0 1 0 .01 0z",
  "M-25-35h50q10 0 10 10v50q0 10-10 10h-50q-10 0-10-10v-50q0-10 10-10z",
  "M0-45L45 0 0 45-45 0z",
  "M-21-36h42L42 0 21 36h-42L-42 0z",
  "M-35-35h70V5q0 25-35 38Q-35 30-35 5z",
  "M0-42L41-11 26 36h-52L-41-11z",
  "M-25-35h50L42 35h-84z",
];
const COLOURS = 6; // one fewer than the shapes, so that 42 sides differ
const sideNumbers = new Map();
const sideNames = new Map(data.side_names);

/**
 * The server gives the order, so that every screen has the same.
 * @param {string[]} sides
 */
export function orderSides(sides) {
  sideNumbers.clear();
  sides.forEach(sideNumber);
}

/**
 * Any other, such as one that has left, is numbered as it is met.
 * @param {string} side
 */
function sideNumber(side) {
  if (!sideNumbers.has(side)) sideNumbers.set(side, sideNumbers.size);
  return sideNumbers.get(side);
}

/** @param {string} side */
export const sideName = (side) => sideNames.get(side) ?? side;

/** @param {string} side */
export const sideClass = (side) => `side-${sideNumber(side) % COLOURS}`;

/** @param {string} side */
const shapeNumber = (side) => sideNumber(side) % SHAPES.length;

/** @param {string} side */
const sideShape = (side) => svg("path", { class: "shape", d: SHAPES[shapeNumber(side)] });

document
  .querySelector(".symbols defs")
  ?.append(...SHAPES.map((d, number) => svg("clipPath", { id: `shape-${number}` }, svg("path", { d }))));

/**
 * A combatant's piece, about 90 units across, around 0,0.
 * @param {Partial<Card> & {side: string}} card
 */
export function piece({ side, initials = "", image, down, secret }) {
  const picture = pictureOf(image);
  const mark = svg("text", { class: classes(initials.length > 2 && "long"), dy: ".35em" }, initials);
  return svg(
    "g",
    { class: classes("piece", sideClass(side), down && "down", secret && "secret", picture && "portrayed") },
    picture && portrait(picture, side),
    sideShape(side),
    down && svg("path", { class: "cross", d: "M-30-30L30 30M30-30L-30 30" }),
    picture ? nameTag(mark) : mark,
  );
}

/** @type {(href: string, side: string) => SVGElement} */
const portrait = (href, side) =>
  svg("image", {
    href,
    ...{ x: -42, y: -42, width: 84, height: 84 },
    preserveAspectRatio: "xMidYMid slice",
    "clip-path": `url(#shape-${shapeNumber(side)})`,
  });

/** @param {SVGElement} mark */
const nameTag = (mark) =>
  svg(
    "g",
    { class: "tag", transform: "translate(-21 -33) scale(.72)" },
    svg("rect", { x: -34, y: -21, width: 68, height: 42, rx: 14 }),
    mark,
  );

/** @param {Partial<Card> & {side: string}} card */
export const emblem = (card) =>
  svg("svg", { class: "emblem", viewBox: "-48 -48 96 96", "aria-hidden": true }, piece(card));
