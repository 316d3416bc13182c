// The replay: every scene and entry is in the page.

import { data, mapValues } from "./page.js";
import { Table } from "./table.js";

const recorded = /** @type {ReplayData} */ (data);
const frames = Object.fromEntries(
  recorded.frames.map(([scene, lineup, entry]) => [entry.step, { scene, lineup, entry }]),
);

const replay = new Table({
  points: recorded.points,
  scene(step) {
    const { scene, lineup } = frames[step];
    return { ...scene, cards: lineup.map((number) => recorded.cards[number]) };
  },
  entries: (steps) => steps.map((step) => frames[step].entry),
  map: (step, keys) => mapValues(keys, (key) => recorded.mapParts[key]),
  pictureAddress: (digest) => recorded.pictures[digest],
  fail: (error) => reportError(error),
});
replay.goTo(0);
replay.update();
