// The round, who is up, and what the table must keep in mind.

import { byId, html, put, text } from "../page.js";
import { emblem } from "./sides.js";

/** @param {Scene} scene */
export function drawStanding(scene) {
  const active = !scene.outcome && scene.cards.find((card) => card.name === scene.active);
  put(
    byId("standing"),
    html("strong", { class: "heading" }, scene.heading),
    active &&
      html(
        "span",
        { class: "up" },
        emblem(active),
        html("span", {}, html("small", {}, text("up")), html("bdi", {}, active.name)),
      ),
    active &&
      scene.budget &&
      html(
        "span",
        { class: "budget" },
        scene.budget.map((part) => html("span", {}, part)),
      ),
    scene.outcome && html("strong", { class: "outcome" }, scene.outcome),
  );
  put(
    byId("reminders"),
    (scene.reminders ?? []).map((reminder) => html("li", {}, reminder)),
  );
  const [question, asked] = [byId("question"), scene.question?.text ?? ""];
  const isNew = asked !== byId("asked").textContent;
  question.hidden = !scene.question;
  byId("asked").textContent = asked;
  // On a phone, the game master may have scrolled down to the actions.
  if (isNew && question.matches(".master body:not(.past) *")) {
    requestAnimationFrame(() => question.scrollIntoView({ block: "nearest" })); // once it has its answers
  }
}
