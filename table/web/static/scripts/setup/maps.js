// The map's pane: laying a map, and choosing the tool with which to work on it.

import { onPress } from "../desk/widgets.js";
import { byId, text } from "../page.js";
import { ask, onFile, onSubmit } from "./forms.js";
import { Strokes } from "./strokes.js";
import { toolsOf } from "./tools.js";

/** @import { Panel } from "./panel.js" */

/** @param {Panel} panel */
export function offerMaps(panel) {
  const { words, longest_side: longestSide } = panel.form;
  const [columns, rows, grid] = [byId("map-columns"), byId("map-rows"), byId("map-grid")];
  const tools = toolsOf(panel);
  const strokes = new Strokes(panel.table, (line) => panel.play(line));

  columns.max = rows.max = `${longestSide}`;
  grid.addEventListener("change", () => (columns.disabled = rows.disabled = grid.value === "line"));
  onSubmit("new-map", () => {
    const size = [columns.value, rows.value, grid.value === "hex" && words.hex];
    return panel.play(words.map, grid.value === "line" ? words.line : size);
  });
  onPress(byId("no-map"), () => panel.play(words.map, words.none));
  onFile("map-file", document.body, (file) =>
    panel.attempt(async () =>
      text("setup-map-laid", await ask("POST", "_/setup/map", { name: file.name, width: columns.value || "0" }, file)),
    ),
  );

  panel.addEventListener("shown", () => {
    const { map, started } = panel.table.scene;
    const isInSight = panel.chosen("pane") === "map";
    const hasCells = Boolean(map) && !panel.table.board.geometry.isShared;
    const tool = isInSight && hasCells ? panel.chosen("tool") : "place";
    strokes.hold(panel.isOpen && map && (isInSight || !started) ? tools[tool] : null);
    byId("map-tools").hidden = byId("no-map").hidden = !map;
    byId("brushes").hidden = !hasCells;
    byId("map-optional").hidden = Boolean(map);
    byId("tool-hint").textContent = text(`setup-how-${tool === "place" || tool === "door" ? tool : "paint"}`);
  });
}
