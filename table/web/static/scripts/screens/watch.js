// Follows the present for a page that has no timeline and no controls.

import { loadPicturesFrom } from "../draw/pictures.js";
import { orderSides } from "../draw/sides.js";
import { Live } from "../live.js";

/**
 * @typedef {object} Sight
 * @property {Scene} scene
 * @property {MapParts} [map] its parts, if there is one
 * @property {Entry} entry the newest step
 * @property {Entry} [blow] the last step in which someone was struck at, hurt or healed, if it is recent
 */

const RECENT_STEPS = 40;

/** @param {(sight: Sight) => void} paint */
export function watch(paint) {
  const live = new Live();
  /** @type {Sight | undefined} */
  let sight;
  const repaint = () => sight && paint(sight);

  async function draw() {
    const { news } = live;
    const entries = await live.entries(live.points.slice(-RECENT_STEPS).map(([step]) => step));
    const entry = entries[entries.length - 1];
    const map = news.scene.map && /** @type {MapParts} */ (await live.map(entry.step, news.scene.map));
    if (news !== live.news) return; // a newer drawing has begun
    orderSides(news.sides);
    sight = { scene: news.scene, map, entry, blow: entries.filter((each) => each.blows || each.changes).at(-1) };
    repaint();
    document.body.dataset.step = `${entry.step}`;
  }

  loadPicturesFrom(live.pictureAddress, repaint);
  addEventListener("resize", repaint);
  live.follow({ draw, update: draw });
}
