// The wait for a game: what it is for, how long it is, and the practice that fills it.

import { ownGame } from "./alerts.js";
import { button, byId, fill, make, setText } from "./dom.js";
import { isCounting } from "./reveal.js";
import { recall, remember, state } from "./state.js";
import { practise, send } from "./taps.js";
import { countdown } from "./turn.js";

/** A game's lesson starts by itself once, unless this browser has played it. @param {Scene} scene */
function teachNewcomer(scene) {
  const { table, wait } = scene;
  const ending = table?.ending || (table?.you && scene.reveal); // which a lesson must not cover
  const game = ownGame(scene) ? table?.title : state.live && !ending && wait?.game;
  if (!game || recall(`learnt ${game}`)) return;
  remember(`learnt ${game}`, "yes");
  if (wait?.lesson) setTimeout(practise, 0, "hand");
}

/** @param {string} words @param {string} label @param {string} about */
const practiceButton = (words, label, about) =>
  button(
    "plain",
    `practise ${words}`,
    () => practise(words),
    make("b", label),
    make("small", about),
  );

const backButton = () =>
  button("main", "back", () => send("back"), make("b", "I am back"), make("small", "deal me in"));

/** @param {Card} card */
const guideCard = ({ title, text }) => [
  make("h2", title),
  make(
    "p",
    text.split("*").map((words, at) => (at % 2 ? make("b", words) : words)),
  ),
];

/**
 * @param {TableModel | undefined} table @param {Scene} scene
 * @param {string} prompt is on show already @param {boolean} busy
 */
export function drawWaiting(table, scene, prompt, busy) {
  const { wait, seat, practice } = scene;
  teachNewcomer(scene);
  const shown = !busy && !(table?.you && isCounting()) && wait; // it would give a verdict away
  const words = shown && [seat?.next !== prompt && seat?.next, shown.text].filter(Boolean);
  fill("waiting", [shown, Boolean(table), words], () => [
    shown &&
      words && [
        make(
          "p.small",
          words.join(" "),
          table && shown.deadline ? [` ${shown.until} `, countdown(shown.deadline), "."] : null,
        ),
        make(
          "div.meanwhile",
          shown.resting
            ? backButton()
            : shown.lesson && practiceButton("hand", "Practice hand", "learn in a minute"),
          practiceButton("game", "Play a bot", "while you wait"),
        ),
      ],
  ]);
  const card = isCounting() ? practice?.counting : practice?.card;
  fill("guide", card, () => card && guideCard(card));
  document.body.classList.toggle("practising", Boolean(practice));
  byId("end-practice").hidden = !practice;
  setText("end-practice", practice?.card ? "Skip" : "Stop");
}

export function watchWaiting() {
  byId("end-practice").addEventListener("click", () => practise("stop"));
}
