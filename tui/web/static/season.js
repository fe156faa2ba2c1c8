// The season's tab: everyone's rating, and one person's form and rivals.

import { boardTable } from "./boards.js";
import { button, byId, fill, make, picture, setText, toast } from "./dom.js";
import { isCounting } from "./reveal.js";
import { address } from "./sealed.js";
import { state } from "./state.js";

const SEASON_STALE = 10000; // milliseconds

/** @type {SeasonTab} */
let season = { news: "Reading the stored games…" };
let chosenName = "";
let fetched = { name: "", at: 0 };

/** @param {string} name */
async function fetchSeason(name) {
  const call = { name, at: Date.now() };
  fetched = call;
  const answer = await fetch(address("season", { name }))
    .then((response) => response.json())
    .catch(() => ({ error: "The laptop did not answer: check your Wi-Fi." }));
  if (call !== fetched) return;
  season = answer.error ? { news: answer.error } : answer;
  state.redraw();
  setTimeout(state.redraw, SEASON_STALE + 1);
}

/** @param {NonNullable<SeasonTab["person"]>} person */
function personCard({ name, lines, form, rivals }) {
  const bars = form.map((level) => {
    const bar = make("span");
    bar.style.height = `${15 + 85 * level}%`;
    return bar;
  });
  return make(
    "div.person",
    make("h2", make("bdi", name)),
    picture(make("div.form", bars), "The rating over time"),
    lines.map((line) => make("p", line)),
    make("p.small.muted", "Head to head: ahead–behind"),
    make(
      "ul.chips",
      rivals.map(([rival, ahead, behind]) => make("li", make("bdi", rival), ` ${ahead}–${behind}`)),
    ),
  );
}

/** @param {string | undefined} me */
export function drawSeason(me) {
  if (byId("tab-season").hidden || !byId("tab-season").offsetParent) return;
  const name = chosenName || me || "";
  if (name !== fetched.name || Date.now() > fetched.at + SEASON_STALE) fetchSeason(name);
  const { news, person, board } = season;
  fill("tab-season", [season, me], () => [
    make("p", news),
    person && personCard(person),
    board && board.rows.length > 0 && tappable(make("div", boardTable(board, me, board.rows))),
  ]);
}

/** Each name becomes a button that shows that person. @param {HTMLElement} table */
function tappable(table) {
  for (const name of table.querySelectorAll("td.who > bdi")) {
    const who = name.textContent ?? "";
    const choose = () => {
      chosenName = who;
      byId("tab-season").scrollTop = 0;
      state.redraw();
    };
    name.parentElement?.append(button("quiet", who, choose, name));
  }
  return table;
}

/** @type {string | undefined} */
let toldRating;

/** It stays between games. At a night the next may have begun, so there it only passes by.
 * @param {TableModel | undefined} table @param {Scene} scene */
export function drawRating(table, { seat, lobby, practice }) {
  const text = seat?.rating ?? "";
  const between = Boolean(lobby || !table?.you) && !practice;
  setText("rating", between && !isCounting() ? text : "");
  if (!seat || isCounting()) return;
  if (text && !between && toldRating !== undefined && text !== toldRating) toast(text);
  toldRating = text;
}
