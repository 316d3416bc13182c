// The sign that the table waits for this player: on the page, in its title, and by vibration.

import { byId, text } from "../page.js";

const BUZZ_MILLISECONDS = [200, 100, 200];
const title = document.title;

/** @param {SeatTable} seat */
export function drawCue({ scene, characters, is_asked: isAsked }) {
  const able = characters.filter((each) => each.may_act);
  const up = able.find((each) => each.name === scene.active);
  if (isAsked) showCue("asked", text("cue-asked"));
  else if (scene.question) showCue("waiting", text("cue-waiting"));
  else if (up) showCue("up", text("cue-up", { name: up.name }));
  else if (able.length) showCue("up", text("cue-able"));
  else if (!characters.length) showCue("waiting", text("cue-absent"));
  else if (scene.outcome) showCue("over", scene.outcome);
  else showCue("waiting", waitingFor(scene, characters));
}

/** @type {(scene: Scene, characters: Character[]) => string} */
function waitingFor({ active, next, heading }, characters) {
  if (!active) return heading;
  return text(characters.some(({ name }) => name === next) ? "cue-next" : "cue-other", { name: active });
}

/**
 * @param {"asked" | "up" | "waiting" | "over" | "revoked"} state
 * @param {string} words
 */
export function showCue(state, words) {
  const cue = byId("cue");
  if (cue.textContent === words) return;
  const calls = state === "asked" || state === "up";
  document.body.dataset.cue = state;
  cue.ariaLive = state === "waiting" ? "off" : "assertive"; // the masthead already says who is up
  cue.textContent = words;
  document.title = calls ? `▶ ${words} · ${title}` : title;
  if (calls) navigator.vibrate?.(BUZZ_MILLISECONDS);
}
