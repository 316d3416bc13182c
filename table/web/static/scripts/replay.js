// The replay: every scene and entry is in the page.

import { byId, data, mapValues } from "./page.js";
import { Table } from "./table.js";

const recorded = /** @type {ReplayData} */ (data);
const frames = Object.fromEntries(
  recorded.frames.map(([scene, lineup, entry]) => [entry.step, { scene, lineup }]),
);
const entries = Object.fromEntries(
  [...recorded.frames.map(([, , entry]) => entry), ...recorded.revisions].map((entry) => [entry.step, entry]),
);

byId("chronicle").remove();
const replay = new Table({
  points: recorded.points,
  news: recorded.news,
  scene(step) {
    const { scene, lineup } = frames[step];
    return { ...scene, cards: lineup.map((number) => recorded.cards[number]) };
  },
  entries: (steps) => steps.map((step) => entries[step]),
  map: (step, keys) => mapValues(keys, (key) => recorded.mapParts[key]),
  pictureAddress: (digest) => recorded.pictures[digest],
  fail: (error) => reportError(error),
});
replay.goTo(0);
replay.update();
