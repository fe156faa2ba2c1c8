// The crowd's game: anyone who is not in the hand guesses whether the standing bid is true.

import { post } from "./connection.js";
import { button, byId, enabledIf, field, fill, make, toast, withAttributes } from "./dom.js";
import { isCounting } from "./reveal.js";
import { recall, remember, state } from "./state.js";
import { isReady, tapCounts } from "./taps.js";

/** @type {{ bid: string, truth: boolean }} */
let guessed = JSON.parse(recall("guessed") || '{"bid": "", "truth": false}');
let record = ""; // how this browser has done, as of its last guess

/** @param {string} bid @param {boolean} truth */
async function guess(bid, truth) {
  const before = guessed;
  guessed = { bid, truth };
  state.redraw();
  const answer = await post("guess", { bid, truth });
  if (answer.error) {
    guessed = before;
    toast(answer.error);
  }
  noteScore(answer);
}

/** @param {Record<string, any>} answer */
function noteScore({ error, name, right, guesses }) {
  remember("guessed", JSON.stringify(guessed)); // so that a reload still marks it
  if (!error) {
    remember("guesser", name ?? "");
    record = guesses ? ` So far, ${right} of ${guesses} right.` : "";
  }
  state.redraw();
}

/** The laptop may have restarted in the moment before it stored the last guess. */
async function guessAgain() {
  const { at, crowd, seat } = state.scene;
  const stands = guessed.bid === at?.bid;
  if (!crowd || !(stands || (!seat && recall("guesser")))) return;
  const answer = await post("guess", stands ? guessed : {});
  if (answer.error && stands) guessed = { bid: "", truth: false };
  noteScore(answer);
}

/** @param {string} bid */
function guessButtons(bid) {
  /** @param {boolean} truth */
  const choice = (truth) => {
    const label = truth ? "Truth" : "Bluff";
    const node = button(
      truth ? "truth" : "risk",
      label,
      () => tapCounts() && guess(bid, truth),
      make("b", label),
    );
    withAttributes(node, { "aria-pressed": guessed.bid === bid && guessed.truth === truth });
    return enabledIf(node, isReady());
  };
  const about =
    guessed.bid === bid
      ? `It counts when the cups are lifted.${record}`
      : "Is that bid true? Guess, just for fun.";
  return [make("p.small.muted", about), make("div.pair", choice(false), choice(true))];
}

/** @param {NonNullable<Scene["split"]>} split */
function splitBar({ truth, bluff, bid, right }) {
  const bar = make("span");
  bar.style.width = `${(100 * bluff) / (truth + bluff)}%`;
  const verdict =
    guessed.truth === right
      ? make("b.good", "You were right. ")
      : make("b.bad", "You were wrong. ");
  return [
    make(
      "p.small",
      guessed.bid === bid && verdict,
      `The crowd: ${bluff} said bluff, ${truth} said truth.`,
    ),
    make("p.split", bar),
  ];
}

/** @param {Scene} scene */
export function drawCrowd({ crowd, seat, at, split }) {
  const bid = crowd && (!seat || seat.may_guess) && at?.bid;
  const shown = !isCounting() && split;
  fill("guess", [bid, shown, guessed, record, bid && isReady()], () =>
    bid ? guessButtons(bid) : shown && splitBar(shown),
  );
  byId("guesser").hidden = !crowd || Boolean(seat) || Boolean(recall("guesser"));
}

export function watchGuesser() {
  document.addEventListener("arrived", guessAgain);
  byId("guesser").addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = await post("guess", { name: field("guesser-name").value });
    toast(answer.error ?? `From now on, your guesses count for ${answer.name}.`);
    noteScore(answer);
  });
}
