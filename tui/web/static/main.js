// Draws each scene, and starts the page.

import { allowSound, drawAlerts } from "./alerts.js";
import { keepInTouch } from "./alive.js";
import { keepAwake, watchAwake } from "./awake.js";
import { syncHistory, watchBack } from "./back.js";
import { allBoards, boardTable } from "./boards.js";
import { keepConnected, post } from "./connection.js";
import { drawControls } from "./controls.js";
import { drawCrowd, watchGuesser } from "./crowd.js";
import { isCovered, watchPeeks, withOwnDice } from "./cup.js";
import { button, byId, fill, make, protectNames } from "./dom.js";
import { drawEntry, mayEnter, showEntry, showFormAtOnce, watchEntry } from "./entry.js";
import { drawFelt, drawHeading } from "./felt.js";
import { drawKeeping, watchKeeping } from "./keeping.js";
import { watchRemote } from "./remote.js";
import { followReveal, isCounting, shownTable, skipReveal } from "./reveal.js";
import { drawRating } from "./season.js";
import { drawSeats } from "./seats.js";
import { drawSheet, isTyping, openSheet, watchSheet } from "./sheet.js";
import { state } from "./state.js";
import { watchPresses } from "./taps.js";
import { countdown, drawClocks, drawTurn, shownPrompt } from "./turn.js";
import { drawWaiting, watchWaiting } from "./waiting.js";

const LEADERS = 3; // rows of the standings that are shown between games, besides the viewer's own
const RECENT = 3; // lines of talk under the cup

/**
 * What fills the hand while there is no bid to pick.
 * @param {TableModel | undefined} table @param {Scene} scene @param {boolean} busy
 */
function drawAside(table, scene, busy) {
  const { seat, event } = scene;
  const quiet =
    busy ||
    scene.practice ||
    isCounting() ||
    Boolean(table?.verdict && scene.split && !scene.lobby);
  const between = !table || (scene.lobby && table.moment !== "verdict");
  const board = !quiet && between && allBoards(scene)[0];
  const rows = board
    ? board.rows.filter(([, name], at) => at < LEADERS || name === seat?.name)
    : [];
  const cramped = event || table?.status || scene.wait || table?.verdict;
  const lines =
    quiet || board || !seat ? [] : Object.values(scene.talk ?? {}).slice(cramped ? -1 : -RECENT);
  const comment = !seat && !isCounting() && !board && scene.commentary;
  const announcement = !busy && event?.announcement;
  // With no table on show, the prompt and the felt say this.
  const standing = !quiet &&
    table &&
    !scene.lobby &&
    !scene.wait &&
    event && [seat?.next, event.deadline];
  fill("aside", [rows, lines, comment, announcement, standing], () => [
    standing &&
      make(
        "p.small.standing",
        seat?.next,
        event.deadline !== null && [` ${event.until} `, countdown(event.deadline), "."],
      ),
    announcement && make("p.notice", announcement),
    comment && make("p.comment", comment),
    lines.length > 0 &&
      make(
        "ol.recent",
        lines.map(([kind, text]) => make(`li.${kind}`, text)),
      ),
    board && [
      boardTable(board, seat?.name, rows),
      board.rows.length > rows.length &&
        button("quiet", "all", () => openSheet("standings"), "Everyone's place"),
    ],
  ]);
  const verb = mayEnter(scene) && scene.entry?.verb;
  fill("offer", verb, () => verb && button("plain", "enter", () => showEntry(true), verb));
}

let dismissed = "";

/** What the clock did for someone who is back. It stays until they move. @param {string} text */
function drawMissed(text) {
  if (!text) dismissed = "";
  const dismiss = () => {
    dismissed = text;
    state.redraw();
  };
  const shown = text !== dismissed && !isCounting() && text; // its cost would give a verdict away
  fill(
    "missed",
    shown,
    () => shown && make("p.notice", shown, button("plain", "ok", dismiss, "OK")),
  );
}

/** Returns what `drawControls` does. @param {TableModel | undefined} table @param {Scene} scene */
function drawTable(table, scene) {
  drawFelt(table, scene, isCovered());
  drawSeats(table, scene);
  const busy = drawControls(table);
  drawAside(table, scene, busy);
  drawRating(table, scene);
  drawCrowd(scene);
  drawSheet(table, scene);
  return busy;
}

state.redraw = () => {
  const { scene } = state;
  const covered = shownTable();
  const table = covered && withOwnDice(covered);
  const entering = drawEntry(scene);
  document.body.classList.toggle("seated", Boolean(scene.seat || (state.remote && !entering)));
  document.body.classList.toggle("entering", entering);
  document.body.dataset.moment = table?.moment ?? "none";
  byId("felt").hidden = byId("hand").hidden = entering;
  drawHeading(table, scene);
  const busy = !entering && drawTable(table, scene); // the form hides all of that
  drawMissed(scene.table?.missed ?? "");
  drawKeeping(scene);
  const turnHasCome = drawTurn(table, scene);
  // Someone who is reading the rules needs them most on their turn.
  const staysOpen = isTyping() || !byId("tab-rules").hidden || scene.practice;
  if (turnHasCome && !staysOpen) document.body.classList.remove("sheet-open");
  drawWaiting(table, scene, shownPrompt(), busy);
  drawAlerts(scene, turnHasCome);
  keepAwake();
  syncHistory();
};

/** @param {Scene} scene */
const namesIn = (scene) => [
  ...[scene.table, scene.lobby].flatMap((each) => each?.seats.map(({ name }) => name) ?? []),
  ...(scene.lobby?.line ?? []),
  ...(scene.event?.groups.flatMap(({ names }) => names) ?? []),
  ...allBoards(scene).flatMap(({ rows }) => rows.map(([, name]) => name)),
];

// Until the page has started, it says that the browser is too old.
if (!document.body.replaceChildren || !window.BigInt) throw new Error("This browser is too old.");
for (const name of ["arrived", "changed"]) {
  document.addEventListener(name, () => {
    protectNames(namesIn(state.scene));
    followReveal(name === "changed");
    state.redraw();
  });
}
byId("felt").addEventListener("click", () => {
  skipReveal();
  state.redraw();
});
// As any key does in a terminal, any tap shows that a seat which ran out of time is back.
addEventListener("pointerdown", () => state.scene.seat?.timed_out && post("seat/line", "back"));
setInterval(drawClocks, 250);
watchPresses();
watchPeeks();
watchEntry();
watchSheet();
watchRemote();
watchGuesser();
allowSound();
watchAwake();
watchBack();
watchWaiting();
byId("open-rules").addEventListener("click", () => openSheet("rules"));
document.body.classList.remove("unstarted");
showFormAtOnce();
keepInTouch();
keepConnected();
watchKeeping();
