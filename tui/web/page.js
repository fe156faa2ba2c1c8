"use strict";
// Draws the scenes that scene.py makes. Text only ever enters the page as text nodes.

const SILENCE = 25000; // milliseconds without a beat before the stream counts as dead
const VICTORY = 10000; // then the last reveal makes way for the standings
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // places on a 3 by 3 grid
const $ = (id) => document.getElementById(id);
const number = (amount) => amount.toLocaleString("en");

function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

function picture(node, label) {
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", label);
  return node;
}

function die(face, look = "") {
  const pips = face ? [..."012345678"].map((at) => make(PIPS[face].includes(at) ? "i.pip" : "i")) : [];
  return make(`span.die.${look}`, pips);
}

function dice(row, order = 0) {
  const held = row.filter(([, look]) => look !== "lost");
  const shown = held.some(([face]) => face);
  const node = make(shown ? "div.dice.lifted" : "div.dice", row.map((each) => die(...each)));
  node.style.setProperty("--order", order);
  const faces = held.map(([face]) => face || "hidden").join(", ");
  return picture(node, shown ? faces : `${held.length} hidden dice`);
}

function bid({ count, face, total, words }) {
  const parts = total ? [make("small", "total"), total] : [count, make("small", "×"), die(face)];
  return picture(make("div.bid", parts), words);
}

function odds({ chance, words }) {
  const bar = make("div");
  bar.style.width = `${100 * chance}%`;
  return [make("div.meter", bar), make("p.muted.odds", make("b", words), " likely, with no dice seen")];
}

function stage({ lead, headline, cup, reveal, ...rest }) {
  $("stage").className = reveal ? "called" : "";
  return [
    lead && make("p.lead", lead),
    headline && make("p.headline", headline),
    rest.bid && bid(rest.bid),
    rest.odds && odds(rest.odds),
    cup && make("div.cup", dice(cup.dice), cup.about && make("p.muted", cup.about)),
    reveal && [
      make("p.tally.late", reveal.found),
      make(reveal.true ? "p.stamp.true" : "p.stamp", reveal.stamp),
    ],
    rest.result && make(reveal ? "p.late" : "p", rest.result),
    rest.winner && make(reveal ? "p.headline.winner.late" : "p.headline.winner", rest.winner),
  ];
}

function seat(each, at, all) {
  return make(
    `li.seat.${each.look}`,
    make("p", make("bdi.name", each.name), each.purse !== null && make("span.muted.purse", number(each.purse))),
    each.dice.length ? dice(each.dice, at / all.length) : null,
    make(
      "p.muted",
      make(["won", "beaten"].includes(each.look) ? "span.note.late" : "span.note", each.note || " "),
      each.look === "turn" ? make("span.clock") : each.bot && make("span.purse", "bot"),
    ),
  );
}

function league({ title, rows }) {
  const row = ([place, name, wins, games, net]) =>
    make(
      place === 1 ? "tr.first" : "tr",
      make("td", place),
      make("td.name", make("bdi", name)),
      make("td", `${wins} of ${games}`),
      make("td", net),
    );
  const heads = ["#", "Player", "Won", "Net"].map((head) => make("th", head));
  return [make("h2", title), make("table", make("tr", heads), rows.map(row))];
}

const PARTS = {
  heading: ({ name, about }) => [make("h1", name), make("p.muted", about)],
  status: (text) => [text],
  stage,
  stakes: (figures) => figures.map(([figure, label]) => make("p.muted", make("b", number(figure)), label)),
  commentary: (text) => [make(document.querySelector(".called") ? "span.late" : "span", text)],
  seats: (seats) => seats.map(seat),
  ladder: ({ title, rungs }) => [
    make("h2", title),
    make("ol", rungs.map(([name, move]) => make("li", make("span", make("bdi", name)), ` ${move}`))),
  ],
  talk: (lines) => [
    make("h2", "At the table"),
    make("ol", lines.map(([kind, text]) => make(`li.${kind}`, text))),
  ],
  standings: (leagues) => leagues.map(league),
  join: (commands) => [
    make("h2", "Want to play?"),
    make("p", "Phones watch. To play, open a terminal on a computer on this network and type"),
    commands.map((command, at) => [
      at ? make("p.muted", "If that finds no table") : null,
      make("p", make("code", command)),
    ]),
  ],
  rules: (lines) => [make("summary", "How it is played"), lines.map((line) => make("p", line))],
};

const drawn = {};
let scene = {}, settling;
let skew = 0; // seconds from this clock to the server's

function draw(news) {
  const was = scene.phase;
  scene = news.whole ? news : { ...scene, ...news };
  if (scene.phase !== was) {
    clearTimeout(settling);
    document.body.classList.remove("settled");
    const settle = () => document.body.classList.add("settled");
    if (scene.phase === "over") settling = setTimeout(settle, was ? VICTORY : 0);
  }
  for (const [id, part] of Object.entries(PARTS)) {
    const facts = scene[id], key = JSON.stringify(facts);
    if (drawn[id] === key) continue; // so that its animation does not start again
    drawn[id] = key;
    const empty = !facts || facts.length === 0;
    $(id).hidden = empty;
    $(id).replaceChildren(...(empty ? [] : part(facts).flat(2).filter(Boolean)));
  }
  $("felt").hidden = false;
  document.title = `${scene.heading.name}, live`;
  document.body.dataset.seq = scene.seq;
  document.body.classList.toggle("between", Boolean(scene.between));
  document.body.classList.toggle("shaking", scene.phase === "casting");
  tick();
}

function tick() {
  const clock = document.querySelector(".clock"), { until } = scene;
  if (!clock) return;
  const left = Math.max(Math.round(until - skew - Date.now() / 1000), 0);
  clock.textContent = until ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
}

let stream, timer, failures = 0;

function report(word, trouble = "") {
  document.body.classList.toggle("live", word === "Live");
  if ($("link").textContent !== word) $("link").textContent = word;
  $("trouble").textContent = trouble;
  $("trouble").hidden = !trouble;
}

function later(action, wait) {
  clearTimeout(timer);
  timer = setTimeout(action, wait);
}

function connect() {
  if (stream) stream.close();
  const query = new URLSearchParams(location.search);
  query.set("scene", "");
  stream = new EventSource(`events?${query}`);
  later(lost, SILENCE);
  stream.onerror = lost;
  stream.addEventListener("scene", (message) => draw(JSON.parse(message.data)));
  stream.addEventListener("beat", (message) => {
    const { now, edition } = JSON.parse(message.data);
    if (edition !== document.body.dataset.edition) return location.reload(); // an upgrade
    skew = now - Date.now() / 1000;
    tick();
    failures = 0;
    report("Live");
    later(lost, SILENCE);
  });
}

// A browser gives up for good on a refusal, and never notices a dead link, so the page retries.
async function lost() {
  const refused = stream.readyState === EventSource.CLOSED, failed = stream;
  stream.close();
  failures += 1;
  // At random, so that a room of phones does not call back all at once.
  later(connect, Math.min(400 * failures, 4000) * (1 + Math.random()));
  const answer = refused && (await fetch(location.href, { method: "HEAD" }).catch(() => null));
  if (stream !== failed) return;
  const reasons = {
    403: "This link no longer works: scan the code on the big screen again.",
    503: "Too many phones are watching: this page will keep trying.",
  };
  const unheard = "The big screen's computer is not answering: check that you are on its Wi-Fi.";
  report("Reconnecting", (answer && reasons[answer.status]) || (failures > 3 ? unheard : ""));
}

// A phone that sleeps loses its connection without being told.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
setInterval(tick, 1000);
connect();
