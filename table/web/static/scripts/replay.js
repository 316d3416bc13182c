// The replay: every scene and entry is in the page.

import { data, mapValues } from "./page.js";
import { Table } from "./table.js";

const frames = new Map(data.frames.map(([scene, lineup, entry]) => [entry.step, { scene, lineup, entry }]));

const replay = new Table({
  points: data.points,
  scene(step) {
    const { scene, lineup } = frames.get(step);
    return { ...scene, cards: lineup.map((number) => data.cards[number]) };
  },
  entries: (steps) => steps.map((step) => frames.get(step).entry),
  map: (step, keys) => mapValues(keys, (key) => data.mapParts[key]),
  pictureAddress: (digest) => data.pictures[digest],
  fail: (error) => reportError(error),
});
replay.goTo(0);
replay.update();
