// The round, who is up, and what the table must keep in mind.

import { byId, html, put, text } from "../page.js";
import { emblem } from "./sides.js";

/** @param {Scene} scene */
export function drawStanding(scene) {
  const active = scene.cards.find((card) => card.name === scene.active);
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
  byId("question").hidden = !scene.question;
  byId("asked").textContent = scene.question?.text ?? "";
}
