// The seat's menu. The laptop says what is in it, and what each tap leads to.

import { post } from "./connection.js";
import { button, byId, fill, make, toast, withAttributes } from "./dom.js";
import { state } from "./state.js";

/** @type {Submenu[]} the questions on the way to a command; the last is on show */
let trail = [];
let awaitingMenu = false;

export function closeSubmenus() {
  trail = [];
}

/** @param {string} line @param {() => void} done */
async function chooseLine(line, done) {
  if (awaitingMenu) return;
  awaitingMenu = true;
  const answer = await post("seat/line", line);
  awaitingMenu = false;
  toast(answer.error ?? answer.message ?? answer.lines?.join(" ") ?? "");
  if (answer.type === "menu" || answer.type === "question") trail.push(/** @type {any} */ (answer));
  else if (!answer.error) done();
  state.redraw();
  byId("menu").querySelector("input")?.focus();
}

function backOneQuestion() {
  trail.pop();
  state.redraw();
}

/** @param {MenuItem[]} items @param {() => void} done */
const itemButtons = (items, done) =>
  make(
    "div.items",
    items.map(({ label, typed, about }) =>
      button(
        "plain",
        typed,
        () => chooseLine(`menu ${typed}`, done),
        make("b", label),
        about && make("small", about),
      ),
    ),
  );

/** @param {Submenu} asked @param {() => void} done */
function submenu({ type, title, text, items, typed, value }, done) {
  if (type === "question") {
    return make(
      "div.asking",
      make("p", text),
      button("plain", "no", backOneQuestion, "No"),
      button("risk", "yes", () => chooseLine("menu! yes", done), "Yes"),
    );
  }
  const back = button("plain", "back", backOneQuestion, "Back");
  const heading = [make("h2", make("bdi", title)), text && make("p", text)];
  if (items.length) return [heading, itemButtons(items, done), back];
  const input = /** @type {HTMLInputElement} */ (make("input"));
  withAttributes(input, { value, "aria-label": title, maxlength: "200", autocomplete: "off" });
  const form = make("form.asking", input, back, make("button.main", "OK"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    chooseLine(`menu! ${typed}${input.value}`, done);
  });
  return [heading, form];
}

/** @param {OwnSeat} seat @param {() => void} done */
function topMenu({ menu, trust, next }, done) {
  return [
    next && make("p", next),
    menu.map(({ title, items }) => [make("h2", title), itemButtons(items, done)]),
    make("p.small.muted", trust),
  ];
}

/** @param {OwnSeat | undefined} seat @param {() => void} done closes the sheet */
export function drawMenu(seat, done) {
  const asked = seat && trail[trail.length - 1];
  const facts = asked ?? [seat?.menu, seat?.next, seat?.trust];
  fill("menu", facts, () => (asked ? submenu(asked, done) : seat && topMenu(seat, done)));
}
