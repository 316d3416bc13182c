// The overlay of a stream: who is up and next, the party's health and the last blow.

import { byId, put } from "./page.js";
import { drawBlow, drawTurn } from "./screens/captions.js";
import { tile } from "./screens/tiles.js";
import { watch } from "./screens/watch.js";

watch(({ scene, blow }) => {
  drawTurn(scene);
  drawBlow(blow);
  put(
    byId("party"),
    scene.cards.map((card) => card.party && tile(card, scene)),
  );
});
