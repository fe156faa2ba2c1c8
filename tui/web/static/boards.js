// Tables of standings, in which everyone can find their name.

import { byId, field, fill, make, sizedFor, withAttributes } from "./dom.js";
import { recall } from "./state.js";

const SEARCHED = 12; // rows, above which the search box is offered

/** @param {Board} board @param {string | undefined} me @param {Board["rows"]} rows */
export function boardTable({ title, heads, note, cut }, me, rows) {
  const headings = ["#", "Player", ...heads].map((head) =>
    withAttributes(make("th", head), { scope: "col" }),
  );
  /** @param {Board["rows"][number]} row */
  const line = ([place, name, ...cells]) =>
    make(
      `tr.${place === 1 ? "first" : ""}.${name === me ? "mine" : ""}.${place === cut ? "cut" : ""}`,
      make("td", place),
      make("td.who", sizedFor(make("bdi", name), name)),
      cells.map((cell) => make("td", cell)),
    );
  return [
    make("table", make("caption", title), make("tr", headings), rows.map(line)),
    note && make("p.small.muted", note),
  ];
}

/** @param {Award[]} awards */
export const awardList = (awards) =>
  withAttributes(
    make(
      "ul.awards",
      awards.map(([title, names, figure]) =>
        make("li", make("b", title), " ", make("bdi", names), make("small", figure)),
      ),
    ),
    { tabindex: "0" },
  );

/** @param {Scene} scene */
export const allBoards = ({ boards = [], evening = [], crowd }) =>
  [...boards, ...evening, ...(crowd?.board ? [crowd.board] : [])].filter(({ rows }) => rows.length);

/** @param {Scene} scene */
export function drawBoards(scene) {
  const boards = allBoards(scene);
  const me = scene.seat?.name ?? recall("guesser");
  byId("find").hidden = !boards.some(({ rows }) => rows.length > SEARCHED);
  const sought = byId("find").hidden ? "" : field("find").value.trim().toLowerCase();
  /** @param {Board} board */
  const found = (board) => board.rows.filter(([, name]) => name.toLowerCase().includes(sought));
  fill("boards", [boards, me, sought], () =>
    boards.length
      ? boards.map((board) => boardTable(board, me, found(board)))
      : make("p.muted", "No game has finished yet."),
  );
}
