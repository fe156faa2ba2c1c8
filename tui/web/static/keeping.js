// Keeping a seat: its code and name, a link that gives one, and another phone's request for one.

import { ASK_AGAIN, connect, post } from "./connection.js";
import { button, byId, field, fill, make, setText, toast } from "./dom.js";
import { showEntry } from "./entry.js";
import { remember, state } from "./state.js";

/** @type {{ secret: string, label: string, waiting?: string } | null} */
let offered = null;

function dropLink() {
  offered = null;
  history.replaceState(history.state, "", location.pathname + location.search);
  showEntry(true, false);
}

/** A scanner's preview may load the page, so a link only says what it is for until it is tapped. */
async function followLink(tapped = false) {
  const secret = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!secret) return;
  const { error, status, label, waiting } = await post("seat/link", { secret, tapped });
  if (status === 0 || waiting) setTimeout(followLink, ASK_AGAIN, tapped);
  if (waiting && offered) offered = { ...offered, waiting };
  else if (label && !tapped) offered = { secret, label };
  else if (status) {
    dropLink();
    toast(error ?? "");
    return connect();
  }
  if (offered) showEntry(false);
}

/** @param {NonNullable<OwnSeat["asked"]>} asked */
function seatRequest({ id, name, question }) {
  /** @param {boolean} granted */
  const answer = async (granted) => toast((await post("seat/answer", { id, granted })).error ?? "");
  return make(
    "div.notice",
    make("p", question),
    button("plain", "refuse", () => answer(false), "No"),
    button("main", "grant", () => answer(true), `Yes, it is ${name}`),
  );
}

/** @param {NonNullable<typeof offered>} link */
const linkOffer = ({ label, waiting }) =>
  make(
    "div.notice",
    make(
      "p",
      waiting ? `${waiting} Keep this page open.` : "This link works once, in one browser.",
    ),
    button("plain", "no-link", dropLink, "Not here"),
    !waiting && button("main", "link", () => followLink(true), label),
  );

/** @param {Scene} scene */
export function drawKeeping({ seat }) {
  const asked = state.live && seat?.asked;
  fill("asked", [offered, asked], () =>
    offered ? linkOffer(offered) : asked && seatRequest(asked),
  );
  byId("keeping").hidden = !seat || Boolean(seat.gone);
  byId("rename").hidden = Boolean(seat?.name_fixed);
  setText("seat-code", seat?.code ?? "");
  field("new-name").placeholder = seat?.name ?? "";
}

export function watchKeeping() {
  byId("keeping").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = field("new-name").value.trim();
    if (!name) return;
    const { error } = await post("seat/line", `name ${name}`);
    if (error) return toast(error);
    remember("name", name);
    field("new-name").value = "";
    field("new-name").blur();
    toast(`You are now called ${name}.`);
  });
  addEventListener("hashchange", () => followLink());
  followLink();
}
