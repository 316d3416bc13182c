// The television: the map, the order and the last blow, with nobody touching it.

import { Board } from "./draw/board.js";
import { byId } from "./page.js";
import { Camera } from "./screens/camera.js";
import { drawBlow, drawTurn } from "./screens/captions.js";
import { drawRollCall } from "./screens/roll-call.js";
import { watch } from "./screens/watch.js";

const board = new Board();
const camera = new Camera();

watch(({ scene, map, entry, blow }) => {
  document.body.classList.toggle("mapped", Boolean(map));
  byId("viewport").hidden = !map;
  drawTurn(scene);
  drawRollCall(scene, Boolean(map));
  drawBlow(blow);
  byId("waiting").textContent = scene.question?.text ?? "";
  if (!map) return;
  board.draw(map, scene, entry);
  const { geometry } = board;
  const cells = [
    ...scene.cards.flatMap((card) => card.footprint ?? (card.at ? [card.at] : [])),
    ...(entry.area ?? []),
  ];
  // A line is already drawn at the scale that fits everyone.
  camera.aim(geometry, map.ground.grid === "line" ? [] : cells.map((cell) => geometry.centre(cell)));
});

// A browser offers this only over HTTPS or on the machine itself, and lets go when the page is hidden.
const keepAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
