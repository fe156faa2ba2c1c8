// This seat's own dice, which can be covered, peeked at, and picked for a reroll.

import { diceRow, die } from "./dice.js";
import { button, byId, fill, grouped, make, nameTag, withAttributes } from "./dom.js";
import { cupsAreUp } from "./seats.js";
import { recall, remember, state } from "./state.js";

let peeking = false;

export const isCovered = () => recall("covered") === "yes" && !peeking;

function toggleCover() {
  remember("covered", recall("covered") ? "" : "yes");
  state.redraw();
}

/** Puts faces on this seat's covered dice. @param {TableModel} table @returns {TableModel} */
export function withOwnDice(table) {
  const faces = state.scene.cup?.faces ?? [];
  const seats = table.seats.map((seat) => {
    if (seat.name !== table.you || seat.face_up || seat.dice?.length !== faces.length) return seat;
    return { ...seat, dice: seat.dice.map(({ rerolled }, at) => ({ face: faces[at], rerolled })) };
  });
  return { ...table, seats };
}

/** @param {Die[]} dice @param {Set<number>} picks places, from 1 */
function pickable(dice, picks) {
  const choices = dice.map((each, at) => {
    const toggle = () => {
      if (!picks.delete(at + 1)) picks.add(at + 1);
      state.redraw();
    };
    const label = `Place ${at + 1}${each.face > 0 ? `, showing ${each.face}` : ""}`;
    const node = button("pick", `pick ${at + 1}`, toggle, die({ face: each.face }));
    return withAttributes(node, { "aria-label": label, "aria-pressed": picks.has(at + 1) });
  });
  return make("span.dice.picking", choices);
}

/** @param {TableModel | undefined} table @param {Set<number> | null} picks */
export function drawCup(table, picks) {
  const seat = table?.seats.find(({ name }) => name === table.you);
  const between = Boolean(state.scene.lobby);
  const dealtIn = seat && seat.in_game !== false && !between;
  document.body.classList.toggle("dealt-in", Boolean(dealtIn));
  byId("own").hidden = !table || !dealtIn || (cupsAreUp(table) && !table.one_cup);
  if (!table || !seat) return;
  const purse = seat.purse !== null && `${grouped(seat.purse)} ${table.money}`;
  const keptCovered = Boolean(recall("covered"));
  fill("me", [seat.name, purse, keptCovered], () => [
    make("p", nameTag(seat.name)),
    make("p.muted", purse),
  ]);

  const held = table.one_cup && seat.face_up ? [] : (seat.dice ?? []);
  const dice = isCovered() ? held.map(() => ({ face: -1 })) : held;
  const elsewhere = cupsAreUp(table) ? "The cup is on the table" : "Someone else has the cup";
  const empty = seat.idle || (table.one_cup ? elsewhere : "No dice");
  fill("cup", [dice, picks && [...picks], keptCovered, empty], () => {
    if (!dice.length) return make("p.small.muted", empty);
    const cover = button(
      "cover",
      "cover",
      toggleCover,
      keptCovered ? "Show my dice" : "Hide my dice",
    );
    const hint = isCovered() && !picks && make("span.peek", "Hold to look");
    return [make("span.tray", picks ? pickable(dice, picks) : diceRow(dice), hint), cover];
  });
}

export function watchPeeks() {
  /** @param {boolean} on */
  const peek = (on) => {
    if (peeking === on) return;
    peeking = on;
    state.redraw();
  };
  const cup = byId("cup");
  cup.addEventListener("pointerdown", (event) => {
    if (!isCovered() || (event.target instanceof Element && event.target.closest("button"))) return;
    cup.setPointerCapture(event.pointerId); // the dice under the finger are about to be redrawn
    peek(true);
  });
  cup.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const end of ["pointerup", "pointercancel", "blur"])
    addEventListener(end, () => peek(false));
}
