// The form that takes a seat, or gets one back by its name or its code.

import { ASK_AGAIN, connect, disconnect, openSeat, post } from "./connection.js";
import { diceRow } from "./dice.js";
import { byId, field, fill, make, setText, withAttributes } from "./dom.js";
import { recall, remember, state } from "./state.js";

let watching = Boolean(recall("watching", "sessionStorage"));
let entering = false;
let byCode = false;
let recognised = ""; // the name of a seat that this phone has left behind
let askTimer = 0;

/** @param {Scene} scene */
export const mayEnter = ({ entry, seat }) => Boolean(entry && (!seat || seat.gone));

/** @param {boolean} open */
export function showEntry(open, focus = open) {
  watching = !open;
  if (open) remember("watching", "", "sessionStorage");
  state.redraw();
  if (focus) field(byCode ? "code" : "name").focus();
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
  fill("entry-dice", "", () =>
    diceRow([5, 1, 5, 3, 5].map((face) => ({ face, look: face === 5 ? "lit" : "plain" }))),
  );
  setText("entry-about", about);
  const back = byCode || (recognised && field("name").value === recognised);
  setText("enter", back ? "Back to my seat" : entry.verb);
  setText("have-code", byCode ? "Type a name instead" : "I have a seat code");
  byId("entry-code").hidden = field("code").disabled = !byCode;
  byId("entry-name").hidden = field("name").disabled = byCode;
  setText("trust", entry.trust);
  byId("entry-table").hidden = byCode || entry.tables.length < 2;
  const chosen = field("tables").value;
  fill("tables", entry.tables, () =>
    entry.tables.map(({ id, text }) => withAttributes(make("option", text), { value: id })),
  );
  if (entry.tables.some(({ id }) => id === chosen)) field("tables").value = chosen;
  return true;
}

/** @param {string} text @param {boolean} bad */
function tellEntrant(text, bad = false) {
  setText("entry-error", text);
  byId("entry-error").className = bad ? "bad" : "notice";
}

function stopAsking() {
  if (askTimer) post("seat/never-mind", "");
  clearTimeout(askTimer);
  askTimer = 0;
  tellEntrant("", true);
  state.redraw();
}

/** While somebody is being asked to give the seat back, it keeps trying. */
async function enter() {
  if (entering) return;
  entering = true;
  clearTimeout(askTimer);
  const [name, table] = [field("name").value.trim(), field("tables").value || null];
  const [again, code] = [askTimer, byCode && field("code").value];
  if (!again) disconnect(); // or the form is drawn again with this name at the table
  const { error, waiting, status, first } = await post("seat", code ? { code } : { name, table });
  entering = false;
  const wanted = again === askTimer && name === field("name").value.trim();
  askTimer = wanted && (waiting || (again && !status)) ? setTimeout(enter, ASK_AGAIN) : 0;
  if (waiting && !again) connect();
  if (waiting) return wanted && tellEntrant(waiting);
  tellEntrant(error ?? "", true);
  if (error) return connect(); // another tab may have taken the seat
  if (!code) remember("name", name);
  remember("watching", "", "sessionStorage");
  field("code").value = "";
  byCode = false;
  openSeat(first);
}

/** Goes to the night that the table has become, or arrives there under the same name. */
function followToNight() {
  const { night_url, seat, entry } = state.scene;
  if (night_url) {
    return location.replace(night_url + (seat ? `#as=${encodeURIComponent(seat.name)}` : ""));
  }
  const name = new URLSearchParams(location.hash.slice(1)).get("as");
  if (!name || !entry) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  if (seat) return;
  field("name").value = name;
  enter();
}

/** The page comes with as much of a scene as the form shows, so that it waits for no stream. */
export function showFormAtOnce() {
  const scene = JSON.parse(document.body.dataset.scene ?? "{}");
  if (!scene.entry || watching || recall("seated") || location.hash) return;
  state.scene = scene;
  state.redraw();
}

export function watchEntry() {
  for (const event of ["arrived", "changed"]) document.addEventListener(event, followToNight);
  field("name").value = recall("name");
  byId("no-storage").hidden = remember("stores", "yes");
  byId("entry").addEventListener("input", stopAsking);
  byId("entry").addEventListener("submit", (event) => {
    event.preventDefault();
    field(byCode ? "code" : "name").blur();
    if (!askTimer) tellEntrant("", true);
    enter();
  });
  byId("just-watch").addEventListener("click", () => {
    stopAsking();
    remember("watching", "yes", "sessionStorage");
    showEntry(false);
  });
  byId("have-code").addEventListener("click", () => {
    byCode = !byCode;
    stopAsking();
    showEntry(true);
  });
  document.addEventListener("recognised", (event) => {
    recognised = /** @type {CustomEvent<string>} */ (event).detail;
    if (["", recall("name")].includes(field("name").value)) field("name").value = recognised;
    state.redraw();
  });
}
