// Chooses a bid. Every choice is one of the legal bids that the server offered.

import { die } from "./dice.js";
import { button, enabledIf, grouped, make, withAttributes } from "./dom.js";
import { state } from "./state.js";

const LONG_RANGE = 12; // of bets, above which the bet moves in longer steps
/** @type {Record<string, string>} */
const CAPTIONS = { count: "how many", bet: "your bet" };

export class Picker {
  /** @param {Bidding} bidding @param {string} start a bid, as typed, to open on */
  constructor(bidding, start) {
    this.bidding = bidding;
    this.choices = bidding.runs.flatMap(({ face, label, typed, numbers }) =>
      numbers.map((number) => ({
        face,
        number,
        label: label.replace("#", String(number)),
        typed: typed.replace("#", String(number)),
      })),
    );
    this.at = this.choices.findIndex(({ typed }) => typed === start);
    this.lowestBet = bidding.bets[0];
    this.highestBet = bidding.bets[1];
    this.bet = this.lowestBet;
    // Another face keeps the count that was asked for. From the least raise, it takes its own least.
    this.wanted = this.neighbour(-1) < 0 ? 0 : this.claim.number;
  }

  get claim() {
    return this.choices[this.at];
  }

  /** @returns {Action} */
  get action() {
    const raised = this.bet > this.lowestBet;
    return {
      id: "bid",
      look: "main",
      label: `${this.claim.typed === this.bidding.echo ? "Echo" : "Bid"} ${this.claim.label}`,
      typed: raised ? `${this.claim.typed} bet ${this.bet}` : this.claim.typed,
      price: raised ? `pay ${grouped(this.bet)}` : this.bidding.price,
    };
  }

  /** The choice that is `by` higher on the same face, or -1. @param {number} by */
  neighbour(by) {
    const { face, number } = this.claim;
    return this.choices.findIndex((each) => each.face === face && each.number === number + by);
  }

  /** @param {number} by */
  stepCount(by) {
    this.at = this.neighbour(by);
    this.wanted = this.claim.number;
  }

  /** @param {number} face */
  turnTo(face) {
    const onFace = this.choices.filter((each) => each.face === face);
    const claim = onFace.find(({ number }) => number >= this.wanted) ?? onFace[onFace.length - 1];
    this.at = this.choices.indexOf(claim);
  }

  /** @param {number} by */
  stepBet(by) {
    const range = this.highestBet - this.lowestBet;
    const stride = range < LONG_RANGE ? 1 : range < 60 ? 5 : 10 ** (String(range - 1).length - 1);
    const round = (by > 0 ? Math.floor : Math.ceil)(this.bet / stride);
    this.bet = Math.min(Math.max((round + by) * stride, this.lowestBet), this.highestBet);
  }

  /** @returns {Child} */
  draw() {
    const { face, number } = this.claim;
    const counts = stepper(
      face ? "count" : "total",
      number,
      (by) => this.neighbour(by) >= 0,
      (by) => this.stepCount(by),
    );
    /** @param {number} by */
    const mayBet = (by) => this.bet !== (by > 0 ? this.highestBet : this.lowestBet);
    const bets =
      this.highestBet > this.lowestBet &&
      stepper("bet", this.bet, mayBet, (by) => this.stepBet(by));
    return [
      face
        ? make(
            "div.faces",
            [1, 2, 3, 4, 5, 6].map((each) => this.faceButton(each)),
          )
        : null,
      make("div.steppers", bets, counts),
    ];
  }

  /** @param {number} face */
  faceButton(face) {
    const choose = () => {
      this.turnTo(face);
      state.redraw();
    };
    const node = button("face", `face ${face}`, choose, die({ face }));
    withAttributes(node, {
      "aria-label": `Face ${face}`,
      "aria-pressed": face === this.claim.face,
    });
    return enabledIf(
      node,
      this.choices.some((each) => each.face === face),
    );
  }
}

/**
 * @param {string} name @param {number} value
 * @param {(by: number) => boolean} may @param {(by: number) => void} step
 */
function stepper(name, value, may, step) {
  /** @param {number} by */
  const end = (by) => {
    const label = `${by > 0 ? "Higher" : "Lower"} ${name}`;
    const act = () => {
      step(by);
      state.redraw();
    };
    return enabledIf(
      withAttributes(button("", label, act, by > 0 ? "+" : "−"), { "aria-label": label }),
      may(by),
    );
  };
  return make(
    "div.stepper",
    end(-1),
    make("p", make("b", grouped(value)), make("span", CAPTIONS[name] ?? name)),
    end(1),
  );
}
