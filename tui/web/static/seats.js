// The seats round the felt.

import { diceRow } from "./dice.js";
import { byId, fill, grouped, make, nameTag, sizedFor } from "./dom.js";

/** @param {TableModel} table */
export const cupsAreUp = (table) => ["call", "count", "verdict"].includes(table.moment);

/** @param {Seat} seat @param {TableModel} table */
function seatCard(seat, table) {
  const note = seat.result?.what || seat.presence || seat.note?.text || seat.role;
  const tone = seat.presence && !seat.result ? "bad" : (seat.note?.tone ?? "muted");
  const looks = [
    seat.to_move && "turn",
    seat.idle && "idle",
    seat.face_up && "up",
    seat.result?.tone,
  ];
  const dice = table.one_cup ? [] : (seat.dice ?? []);
  const between = table.moment === "lobby" || table.moment === "over";
  const kind = seat.bot ? "bot" : seat.at ? `phone via ${seat.at}` : "";
  const purse = `${grouped(seat.purse ?? 0)}${table.seats.length < 4 ? ` ${table.money}` : ""}`;
  const card = make(
    `li.seat.${looks.filter(Boolean).join(".")}`,
    make("p", nameTag(seat.label)),
    dice.length > 0 && diceRow(dice, table.cup_size),
    make(
      "p.under",
      make(
        `span.note.${tone}`,
        seat.to_move && !seat.presence ? "to move" : note || (between && kind),
      ),
      seat.purse !== null && !seat.result && make("span.purse", purse),
    ),
  );
  return sizedFor(card, seat.label);
}

/** Play passes on from the viewer, whose own seat is in their hand. @param {TableModel} table */
function rivals(table) {
  const at = table.seats.findIndex(({ name }) => name === table.you);
  if (at < 0 || (cupsAreUp(table) && !table.one_cup)) return table.seats;
  return [...table.seats.slice(at + 1), ...table.seats.slice(0, at)];
}

/** @param {TableModel | undefined} table @param {Scene} scene */
export function drawSeats(table, { lobby, closing }) {
  const between = table && lobby && !cupsAreUp(table);
  const seats = between ? (closing ? [] : lobby.seats) : table ? rivals(table) : [];
  const felt = byId("felt");
  felt.dataset.seats = String(seats.length);
  felt.classList.toggle("few", seats.length < 4);
  felt.classList.toggle("many", seats.length > 4);
  fill(
    "seats",
    [seats, table?.cup_size, Boolean(between)],
    () => table && seats.map((seat) => seatCard(seat, table)),
  );
}
