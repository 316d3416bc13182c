// The ground, drawn once: a path for each kind, so that the largest map is still a handful of elements.

import { html, svg, text } from "../page.js";

const GROUNDS = { ".": "open", "~": "difficult", "%": "mounts", o: "drop", "#": "wall" };

export const groundOf = (mark) => GROUNDS[mark] ?? "high";

export function terrain(board, geometry) {
  const cells = new Map([...".~%o123456789#"].map((mark) => [mark, []])); // lowest first
  board.rows.forEach((row, y) => [...row].forEach((mark, x) => cells.get(mark).push([x + 1, y + 1])));
  const layers = [...cells].filter(([, its]) => its.length).map(([mark, its]) => layer(mark, its, geometry));
  return svg("g", { "aria-hidden": true }, layers, rulers(geometry));
}

export function legend(board) {
  const grounds = new Set([...new Set(board.rows.join(""))].sort().map(groundOf));
  grounds.delete("open");
  return [...grounds].map((ground) => {
    const swatch = svg("rect", { class: `ground ${ground}`, width: 50, height: 50 });
    return html("li", {}, svg("svg", { viewBox: "0 0 50 50", "aria-hidden": true }, swatch), text(ground));
  });
}

function layer(mark, cells, geometry) {
  const ground = groundOf(mark);
  const d = cells.map((cell) => geometry.outline(cell)).join("");
  const surface = svg("path", { class: `ground ${ground}`, d });
  const shadow =
    ["wall", "high"].includes(ground) && svg("path", { class: "shadow", d, transform: "translate(4 6)" });
  if (ground !== "high") return [shadow, surface];
  surface.style.setProperty("--height", mark);
  const heights = cells.map((cell) => {
    const [x, y] = geometry.centre(cell);
    return svg("text", { class: "height", x, y, dy: ".35em" }, `▲${mark}`);
  });
  return [shadow, surface, heights];
}

function rulers(geometry) {
  const numbers = (count, place) =>
    Array.from({ length: count }, (_, index) =>
      svg("text", { dy: ".35em", ...place(index + 1) }, `${index + 1}`),
    );
  const size = Math.min(36, 12 + Math.max(geometry.columns, 1.6 * geometry.rows) * 0.7);
  return svg(
    "g",
    { class: "rulers", "font-size": size },
    numbers(geometry.columns, (x) => ({ x: geometry.centre([x, 1])[0], y: -24 })),
    numbers(geometry.rows, (y) => ({ x: -29, y: geometry.centre([1, y])[1] })),
  );
}
