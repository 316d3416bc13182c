// The players' dialog: giving and revoking seats, and the links and QR codes of those and of the screens.

import { button, dialogById, onPress } from "../desk/widgets.js";
import { byId, html, put, text } from "../page.js";
import { ask, attempt, onSubmit } from "./forms.js";

/** @import { Child } from "../page.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function offerSeats(table) {
  const [dialog, root, player] = [dialogById("seats"), byId("root"), byId("seat-player")];

  /** @param {() => Promise<string | void>} [change] */
  const refresh = (change) =>
    attempt(byId("seats-status"), async () => {
      const told = await change?.();
      draw(await ask("POST", "_/invitations", { root: root.value || "0" }));
      return told;
    });

  /** @param {Invitations} invitations */
  function draw({ is_here_only: isHereOnly, roots, seats, screens }) {
    const chosen = root.selectedIndex;
    byId("here-only").hidden = !isHereOnly;
    byId("root-choice").hidden = roots.length < 2;
    put(root, roots.map((address, place) => new Option(address, `${place}`, false, place === chosen)));
    put(byId("seat-list"), seats.length ? seats.map(seat) : html("li", { class: "hint" }, text("seats-none")));
    put(
      byId("screen-list"),
      Object.entries(screens).map(([name, screen]) => card(text(name), text(`seats-${name}-hint`), screen)),
    );
  }

  /** @param {Invitations["seats"][number]} given */
  function seat(given) {
    const name = given.player;
    const revoke = async () => {
      await ask("DELETE", `seats/${encodeURIComponent(name)}`);
      player.focus();
      return text("seats-revoked", { name });
    };
    const label = { class: "plain", "aria-label": text("seats-revoke-named", { name }) };
    const plays = given.combatants.join(", ") || text("seats-watches");
    return card(name, plays, given, button(label, () => refresh(revoke), text("seats-revoke")));
  }

  async function give() {
    const [name, combatants] = [player.value.trim(), new FormData(byId("new-seat")).getAll("combatant")];
    await ask("POST", "seats", {}, JSON.stringify({ player: name, combatants }));
    byId("new-seat").reset();
    return text("seats-given", { name });
  }

  async function letIn() {
    await ask("POST", "_/invitations", { open: "1" });
    player.focus();
  }

  byId("seats-open").addEventListener("click", () => {
    put(byId("seat-combatants"), table.scene.cards.map(tick));
    dialog.showModal();
    refresh();
  });
  onPress(byId("let-in"), () => refresh(letIn));
  root.addEventListener("change", () => refresh());
  onSubmit("new-seat", () => refresh(give));
}

/** @param {Card} combatant */
const tick = ({ name, typed }) =>
  html("label", { class: "tick" }, html("input", { type: "checkbox", name: "combatant", value: typed }), name);

/** @type {(name: string, about: string, invitation: Invitation, action?: Child) => HTMLElement} */
function card(name, about, { address, code }, action) {
  const field = html("textarea", { readonly: "", rows: 3, "aria-label": text("seats-address", { name }) }, address);
  field.addEventListener("focus", () => field.select()); // to copy: a page on plain HTTP has no clipboard
  const link = html("a", { class: "plain", href: address, target: "_blank" }, text("seats-open"));
  return html(
    "li",
    {},
    code && html("img", { src: code, alt: text("seats-code", { name }) }),
    html("div", {}, html("b", {}, name), html("span", {}, about), field, html("p", {}, link, action)),
  );
}
