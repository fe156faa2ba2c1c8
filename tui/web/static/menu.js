// The seat's menu, and the remote's. The laptop says what is in them, and what each tap leads to.

import { ASK_AGAIN, post } from "./connection.js";
import { button, byId, enabledIf, fill, make, setText, toast, withAttributes } from "./dom.js";
import { qrPicture, refreshRemote } from "./remote.js";
import { state } from "./state.js";
import { SETTLE } from "./taps.js";

/** @type {Submenu[]} the questions on the way to a command; the last is on show */
let trail = [];
let awaitingMenu = false;
let answerableAt = 0; // so that the second of two taps does not answer what the first one asked
/** @type {MenuGroup[]} */
let ownMenu = [];

/** The laptop works a seat's menu out only when it is asked, so this asks while it is on show. */
export async function refreshMenu() {
  if (!state.scene.seat || document.hidden || !byId("tab-more").offsetParent) return;
  ownMenu = (await post("seat/menu", "", 2 * ASK_AGAIN)).menu ?? ownMenu;
  state.redraw();
}

export function closeSubmenus() {
  trail = [];
}

/** @param {string} route @param {string} line */
async function chooseLine(route, line) {
  if (awaitingMenu) return;
  awaitingMenu = true;
  const answer = await post(route, line);
  awaitingMenu = false;
  toast(answer.error ?? answer.message ?? answer.lines?.join(" ") ?? "");
  if (answer.type === "menu" || answer.type === "question" || answer.qr) {
    trail.push(/** @type {any} */ ({ ...answer, route }));
    answerableAt = performance.now() + SETTLE;
    setTimeout(state.redraw, SETTLE + 5);
  } else if (!answer.error) {
    closeSubmenus();
    if (state.scene.seat) document.dispatchEvent(new Event("chosen"));
    if (state.remote) refreshRemote();
  }
  state.redraw();
  byId("tab-more").scrollTop = 0;
  byId("menu").querySelector("input")?.focus();
}

function backOneQuestion() {
  trail.pop();
  state.redraw();
}

/** @param {string} route @param {MenuItem[]} items */
const itemButtons = (route, items) =>
  make(
    "div.items",
    items.map(({ label, typed, about }) =>
      button(
        "plain",
        typed,
        () => chooseLine(route, `menu ${typed}`),
        make("b", label),
        about && make("small", about),
      ),
    ),
  );

/** @param {Submenu} asked */
function submenu({ route, type, title, name, text, items, typed, value, qr }) {
  const back = button("plain", "back", backOneQuestion, "Back");
  if (qr) return [make("h2", make("bdi", name)), qrPicture(qr), make("p", SCAN_ONCE), back];
  if (type === "question") {
    return make(
      "div.asking",
      make("p", text),
      button("plain", "no", backOneQuestion, "No"),
      button("risk", "yes", () => chooseLine(route, "menu! yes"), "Yes"),
    );
  }
  const heading = [make("h2", make("bdi", title)), text && make("p", text)];
  if (items.length) return [heading, itemButtons(route, items), back];
  const input = /** @type {HTMLInputElement} */ (make("input"));
  withAttributes(input, { value, "aria-label": title, maxlength: "200", autocomplete: "off" });
  const form = make("form.asking", input, back, make("button.main", "OK"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    chooseLine(route, `menu! ${typed}${input.value}`);
  });
  return [heading, form];
}

const SCAN_ONCE = "It works once, for the first phone to open it, so let nobody else scan it.";

/** @param {string} route @param {MenuGroup[]} menu */
const menuGroups = (route, menu) =>
  menu.map(({ title, items }) => [make("h2", title), itemButtons(route, items)]);

/** @param {OwnSeat | undefined} seat */
export function drawMenu(seat) {
  const { remote } = state;
  if (trail.length && !(trail[0].route === "remote/line" ? remote : seat)) closeSubmenus();
  const asked = trail[trail.length - 1];
  const holder = !remote && seat?.remote_holder;
  byId("tab-more").classList.toggle("asks", Boolean(asked));
  byId("open-menu").classList.toggle("lent", Boolean(remote));
  setText("more", remote ? "Remote" : "More");
  // Apart from the buttons, since its clock would have them drawn again under a finger.
  const headline = remote && !asked ? remote.headline : [""];
  const [large, details] = [headline[0], headline.slice(1)];
  fill("next-step", [large, details], () => [
    large && make("p.headline", large),
    details.map((detail) => detail && make("p.small", detail)),
  ]);
  fill("menu", asked ?? [ownMenu, seat?.next, seat?.trust, remote?.menu, holder], () =>
    asked
      ? submenu(asked)
      : [
          remote && menuGroups("remote/line", remote.menu),
          seat?.next && make("p", seat.next),
          seat && menuGroups("seat/line", ownMenu),
          holder && make("p.small.muted", make("bdi", holder), " has the remote."),
          seat && make("p.small.muted", seat.trust),
        ],
  );
  for (const node of byId("menu").querySelectorAll("button")) {
    const settling = Boolean(asked) && performance.now() < answerableAt;
    enabledIf(node, !settling).classList.toggle("settling", settling);
  }
}
