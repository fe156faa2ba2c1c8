// The panel beside the table: talk, standings, rules and the seat's menu.

import { drawBoards } from "./boards.js";
import { ASK_AGAIN, post } from "./connection.js";
import { byId, field, fill, make, toast } from "./dom.js";
import { showEntry } from "./entry.js";
import { closeSubmenus, drawMenu, refreshMenu } from "./menu.js";
import { isCounting } from "./reveal.js";
import { drawSeason } from "./season.js";
import { state } from "./state.js";
import { settle } from "./taps.js";

let openTab = "talk";
let readUpTo = 0; // the number of the last line of talk that has been on show

/** @param {string} tab empty to close it */
export function openSheet(tab) {
  openTab = tab || openTab;
  closeSubmenus();
  if (!tab) settle(); // or the second of two taps would make a move
  document.body.classList.toggle("sheet-open", Boolean(tab));
  state.redraw();
  refreshMenu();
}

export const isTyping = () =>
  document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";

/** @param {string[]} commands */
function joinHelp(commands) {
  return [
    make("h2", "Play in a terminal"),
    make("p", "On a computer on this network, type"),
    commands.map((command, at) => [
      at > 0 && make("p.small.muted", "If that finds no table"),
      make("p", make("code", command)),
    ]),
  ];
}

/** @param {TableModel | undefined} table @param {Scene} scene */
function drawTalk(table, { talk = {}, seat }) {
  byId("say").hidden = !seat?.chat || !table || Boolean(seat.gone);
  const moves = table?.moves ?? [];
  fill(
    "ladder",
    moves,
    () =>
      moves.length > 0 && [
        make("h2", `This ${table?.hand_word}`),
        make(
          "ol.chips",
          moves.map(({ seat, words }) => make("li", make("bdi.muted", seat), ` ${words}`)),
        ),
      ],
  );
  const lines = Object.values(talk).reverse();
  if (!table && !lines.length) lines.push(["table", "People talk at a table, once it opens."]);
  fill("talk", lines, () => lines.map(([kind, text]) => make(`li.${kind}`, text)));
  const latest = Math.max(
    0,
    ...Object.keys(talk)
      .filter((key) => talk[key][0] === "talk")
      .map(Number),
  );
  // Reading `offsetParent` lays out the half-drawn page, so it is asked last.
  if (latest !== readUpTo && byId("tab-talk").offsetParent) readUpTo = latest;
  byId("open-talk").classList.toggle("unread", latest > readUpTo);
}

/** @param {TableModel | undefined} table @param {Scene} scene */
export function drawSheet(table, scene) {
  const { seat, rules = [], join = [] } = scene;
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", String(tab.dataset.tab === openTab));
    byId(`tab-${tab.dataset.tab}`).hidden = tab.dataset.tab !== openTab;
  }
  if (!isCounting()) {
    drawTalk(table, scene);
    drawBoards(scene);
    drawSeason(seat?.name);
  }
  fill("rules", rules, () =>
    rules.length ? rules.map((line) => make("p", line)) : make("p.muted", "No game is on."),
  );
  drawMenu(seat);
  fill("join", [join, Boolean(seat)], () => !seat && join.length > 0 && joinHelp(join));
}

export function watchSheet() {
  setInterval(refreshMenu, ASK_AGAIN);
  document.addEventListener("chosen", () => openSheet(""));
  document.addEventListener("lent", () => {
    if (state.scene.seat) return toast("You have the remote: it is in the menu, at the top right.");
    showEntry(false);
    openSheet("more");
  });
  byId("open-talk").addEventListener("click", () => openSheet("talk"));
  byId("open-menu").addEventListener("click", () => openSheet("more"));
  byId("close-sheet").addEventListener("click", () => openSheet(""));
  addEventListener("keydown", (event) => event.key === "Escape" && openSheet(""));
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.addEventListener("click", () => openSheet(tab.dataset.tab ?? ""));
  }
  byId("find").addEventListener("input", () => state.redraw());
  byId("say").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field("said").value.trim();
    if (!text) return;
    field("said").value = "";
    const { error } = await post("seat/line", `say ${text}`);
    if (error) field("said").value ||= text;
    toast(error ?? "");
  });
}
