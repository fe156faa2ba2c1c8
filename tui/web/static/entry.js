// The form that takes a seat, and the link that gives one back.

import { connect, post } from "./connection.js";
import { diceRow } from "./dice.js";
import { byId, field, fill, make, setText, toast, withAttributes } from "./dom.js";
import { recall, remember, state } from "./state.js";

// Sent with each try, so that an answer lost on poor Wi-Fi does not cost the name.
const ATTEMPT = crypto.getRandomValues(new Uint32Array(4)).join("-");
const CLAIM_AGAIN = 1000; // milliseconds
let watching = false;
let entering = false;

/** @param {Scene} scene */
export const mayEnter = ({ entry, seat }) => Boolean(entry && (!seat || seat.gone));

/** @param {boolean} open */
export function showEntry(open) {
  watching = !open;
  state.redraw();
  if (open) field("name").focus();
}

/** Returns whether the form is on show. @param {Scene} scene */
export function drawEntry(scene) {
  const { entry, table, event, seat } = scene;
  if (seat && !seat.gone) watching = true; // so that its game's end is not covered by the form
  const open = mayEnter(scene) && !watching;
  byId("entry").hidden = !open;
  if (!open || !entry) return false;
  const names = event ? [] : (scene.lobby ?? table)?.seats.map(({ name }) => name);
  const about = event?.headline ?? (names?.length ? `At the table: ${names.join(", ")}` : "");
  fill("entry-sign", about, () => [
    diceRow([5, 1, 5, 3, 5].map((face) => ({ face, look: face === 5 ? "lit" : "plain" }))),
    make("p.headline", "Pull up a chair"),
    make("p.small", about),
  ]);
  setText("enter", entry.verb);
  setText("trust", entry.trust);
  byId("entry-table").hidden = entry.tables.length < 2;
  const chosen = field("tables").value;
  fill("tables", entry.tables, () =>
    entry.tables.map(({ id, text }) => withAttributes(make("option", text), { value: id })),
  );
  if (entry.tables.some(({ id }) => id === chosen)) field("tables").value = chosen;
  return true;
}

/** @param {SubmitEvent} event */
async function enter(event) {
  event.preventDefault();
  if (entering) return;
  entering = true;
  setText("entry-error", "");
  const name = field("name").value.trim();
  const table = field("tables").value || null;
  const { error } = await post("seat", { name, table, attempt: ATTEMPT });
  entering = false;
  setText("entry-error", error ?? "");
  if (!error) remember("name", name);
  field("name").blur();
  connect(); // even after a refusal, since another tab may have taken the seat
}

/** The secret is in the link's fragment, which a scanner's preview never sends. */
export async function claimSeat() {
  const claim = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!claim) return;
  const { error, status } = await post("seat", { claim, attempt: ATTEMPT });
  if (status === 409) {
    // The link is not spent: a hand is being played by someone at the laptop.
    watching = true;
    state.redraw();
    toast(`${error} Keep this page open.`);
    setTimeout(claimSeat, CLAIM_AGAIN);
    return;
  }
  history.replaceState(null, "", location.pathname + location.search);
  toast(error ?? "");
  connect();
}

export function watchEntry() {
  field("name").value = recall("name");
  byId("entry").addEventListener("submit", enter);
  byId("just-watch").addEventListener("click", () => showEntry(false));
  addEventListener("hashchange", claimSeat);
}
