// The heading, and the middle of the felt: the bid, the reveal, the winner or the tournament.

import { awardList } from "./boards.js";
import { bidSign, diceRow, whyHigher } from "./dice.js";
import { byId, fill, grouped, make, nameTag, setText, withAttributes } from "./dom.js";
import { cupsAreUp } from "./seats.js";
import { countdown } from "./turn.js";

/** @param {Deed} deed */
const sentence = ({ who, what }) => `${who} ${what}`.trim();

/** @param {Odds} odds */
function oddsLine({ chance, text }) {
  const bar = make("span");
  bar.style.width = `${100 * chance}%`;
  return make("p.odds", make("span.meter", bar), text);
}

/** The one cup of a game that passes it round. @param {TableModel} table */
function sharedCup(table) {
  const holder = table.seats.find(({ name }) => table.one_cup && name === table.holder);
  if (!holder?.dice?.length || (holder.name === table.you && !holder.face_up)) return null;
  const about = !holder.face_up && `${holder.label} ${table.holding || "has the cup"}`;
  return make(
    `div.shared.${holder.face_up ? "up" : ""}`,
    diceRow(holder.dice),
    make("p.small", about),
  );
}

/** The bid in words, and why it is a raise if it looks lower. @param {TableModel} table @param {Claim} bid */
function reading({ scope, wild, moves = [], lower_raise }, bid) {
  const before = moves.flatMap((move) => move.bid ?? []).slice(-2)[0];
  const ones = wild && bid.face !== null && bid.face > 1 && ", counting ones";
  return [
    make("p.scope", make("b", bid.words), ` ${scope}`, ones),
    make("p.scope.muted", whyHigher(bid, before, lower_raise)),
  ];
}

/** @param {TableModel} table @param {Odds | null | undefined} odds */
function bidding(table, odds) {
  const { bid, special } = table;
  const bidder =
    table.bidder === table.you ? "You claim" : [nameTag(table.bidder ?? ""), " claims"];
  return [
    special && make("p.special", make("b", special.title), ` ${special.hint}`),
    bid
      ? [
          make("p.lead", bidder, ` ${table.bound}`),
          bidSign(bid),
          reading(table, bid),
          odds && oddsLine(odds),
        ]
      : [
          make("p.lead", table.opening),
          !special && make("p.scope", `A bid says how many of one face there are ${table.scope}.`),
        ],
    sharedCup(table),
  ];
}

/** @param {TableModel} table */
function showdown(table) {
  const { call, bid, tally, verdict } = table;
  const counted = tally && table.moment !== "call" && (!verdict || verdict.counted);
  return [
    call && make("p.lead", `${sentence(call.deed)} “${call.cry}”`, call.risk && `, ${call.risk}`),
    call &&
      bid &&
      make(
        "div.versus",
        make("div", bidSign(bid), make("p", "the bid")),
        counted &&
          make(
            "p.tally",
            make("b", tally.found),
            tally.exact ? `found, of exactly ${tally.wanted}` : "found",
          ),
      ),
    sharedCup(table),
    verdict && [
      make(`p.stamp.${verdict.tone}`, verdict.word),
      !verdict.counted && make("p.small", verdict.detail),
      make("p.result", sentence(verdict.deed)),
      call?.penalty && make("p.small", sentence(call.penalty)),
    ],
  ];
}

/** The last two lines of the rules are the table's own settings. @param {Scene} scene */
const primer = ({ rules = [] }) =>
  make(
    "div.primer",
    make("h2", "How to play"),
    make(
      "ul",
      rules.slice(0, -2).map((line) => make("li", line)),
    ),
  );

/** Whom a tournament's table waits for, and for how long. @param {Group | undefined} group */
const waitLine = (group) =>
  group?.waiting &&
  make(
    "p.wait",
    `${group.title} is ${group.waiting}`,
    group.deadline ? [": ", countdown(group.deadline)] : ".",
  );

/** The tournament's table that is on show. @param {TableModel} table @param {Scene} scene */
const groupAt = ({ seats }, { event }) =>
  event?.groups.find(({ names }) => names.includes(seats[0]?.name));

/** @param {TableModel} table @param {NonNullable<Scene["lobby"]>} lobby @param {Scene} scene */
function betweenGames(table, lobby, scene) {
  const { ending, you } = table;
  const closed = scene.at?.closed;
  const unseated = lobby.line.includes(you ?? "") ? "You are in line" : "Waiting to start";
  const waiting = lobby.seats.some(({ name }) => name === you) ? "You are in" : unseated;
  return [
    ending
      ? [make("p.headline.winner", ending.headline), make("p.small", ending.detail)]
      : make("p.headline", closed ? "Good night" : waiting),
    make("p.small", lobby.about),
    lobby.length && make("p.small.length", `A game: ${lobby.length.toLowerCase()}`),
    lobby.line.length > 0 &&
      make(
        "p.small.line",
        "In line: ",
        lobby.line.map((name, at) => [at > 0 && ", ", make("bdi", name)]),
      ),
    make("p.small.bad", lobby.absent),
    !ending && waitLine(groupAt(table, scene)),
    make("p.small", lobby.others),
    !ending && !closed && you && primer(scene),
  ];
}

/** @param {NonNullable<Scene["event"]>} event @param {string | undefined} me */
function tournament(event, me) {
  const { headline, champion, won, awards, mark, absent, groups, until, deadline } = event;
  /** @param {string} name */
  const chip = (name) => make(name === me ? "li.mine" : "li", make("bdi", name));
  /** @param {Group} facts */
  const group = (facts) =>
    make(
      "div.group",
      make("h2", facts.title),
      make("ul.chips", facts.names.map(chip)),
      waitLine(facts),
    );
  const own = groups.filter(({ names }) => names.includes(me ?? ""));
  const ownFirst = [...own, ...groups.filter((each) => !own.includes(each))];
  return [
    champion
      ? [make("p.lead", won), make("p.headline.winner", champion)]
      : make("p.headline", headline),
    champion && mark && make("p.small", `The final was not played out: ${mark}.`),
    awards.length > 0 && awardList(awards),
    make("p.small.bad", absent),
    deadline !== null && make("p", `${until} `, countdown(deadline)),
    groups.length > 0 && withAttributes(make("div.groups", ownFirst.map(group)), { tabindex: "0" }),
  ];
}

/**
 * It stays until this seat has moved again. Returns whether it is on show.
 * @param {TableModel | undefined} table @param {Scene} scene
 */
function drawLastVerdict(table, { last, practice }) {
  const lifting = table?.moment === "call" || table?.moment === "count";
  const when = table && !table.verdict ? `Last ${table.hand_word}: ` : "";
  const shown = table && !lifting && !practice?.card && last;
  setText("last", shown ? when + shown.text : "");
  byId("last").className = shown ? shown.tone : "";
  return Boolean(shown);
}

/** @param {TableModel | undefined} table @param {Scene} scene */
export function drawHeading(table, scene) {
  const { event } = scene;
  const name = table?.name ?? event?.title ?? "Liar's Dice";
  const real = table ? [table.title, table.hand_text] : [event?.format ?? "Live from the room"];
  const about = scene.practice ? [scene.practice.waiting] : real;
  fill("heading", [name, about], () => [
    make("h1", scene.practice ? name : make("bdi", name)),
    make("p.small.muted", about.filter(Boolean).join(" · ")),
  ]);
}

/** @param {TableModel | undefined} table @param {Scene} scene @param {boolean} covered */
export function drawFelt(table, scene, covered) {
  const { event, lobby, seat } = scene;
  const pot = table && !lobby && typeof table.pot === "number" && `pot ${grouped(table.pot)}`;
  // After a verdict they are the next hand's. One cup's only figure, its lap, changes no rule.
  const counts = table && !lobby && !table.verdict && !table.one_cup;
  const figures = counts ? (table.facts ?? []).map(({ text }) => text) : [];
  const facts = [pot, figures, table?.house_rules].flat().filter(Boolean);
  fill("facts", facts, () =>
    facts.map((fact, at) => [at > 0 && " · ", make(fact === pot ? "b" : "span", fact)]),
  );

  const closing = !(table && cupsAreUp(table)) && scene.closing;
  if (closing) {
    fill("centre", closing, () => [
      make("p.lead", closing.won),
      make("p.headline.winner", make("bdi", closing.winners)),
      awardList(closing.awards),
    ]);
  } else if (!table) {
    fill("centre", [event, seat?.name], () =>
      event
        ? [tournament(event, seat?.name), seat && event.signing_up && primer(scene)]
        : [
            make("p.headline", "No table is open"),
            make("p", "A game will show here as soon as it starts."),
          ],
    );
  } else if (cupsAreUp(table)) {
    const { call, bid, tally, verdict, moment } = table;
    fill("centre", [call, bid, tally, verdict, moment, table.one_cup && table.seats], () =>
      showdown(table),
    );
  } else if (lobby) {
    const shown = [table.ending, table.you, lobby, scene.rules, groupAt(table, scene)];
    fill("centre", [shown, scene.at?.closed], () => betweenGames(table, lobby, scene));
  } else {
    const odds = (!covered && table.moment === "play" && scene.cup?.odds) || table.odds;
    const cup = table.one_cup && [table.holder, table.holding, table.seats.map(({ dice }) => dice)];
    const shown = [table.bid ?? table.opening, table.bidder, table.scope, odds, table.special, cup];
    fill("centre", shown, () => bidding(table, odds));
  }
  const told = drawLastVerdict(closing ? undefined : table, scene);
  const bare = !table && event && !event.groups.length && !event.awards.length;
  document.body.classList.toggle("bare-felt", Boolean(bare)); // the standings take its room
  const { classList } = byId("felt");
  classList.toggle("told", told);
  classList.toggle("shown", Boolean(table && cupsAreUp(table)));
  classList.toggle("reading", Boolean(byId("centre").querySelector(".primer")));
  byId("felt").dataset.moment = table?.moment ?? "none";
}
