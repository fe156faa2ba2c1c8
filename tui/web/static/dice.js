// Dice and bids, drawn with pips.

import { make, picture } from "./dom.js";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // places on a 3 by 3 grid

/** @param {Die} facts */
export function die({ face, look = "plain", rerolled }) {
  const shown = face > 0;
  const pips = shown
    ? [..."012345678"].map((at) => make(PIPS[face].includes(at) ? "i.pip" : "i"))
    : [];
  const hidden = shown || look === "lost" ? "" : "covered";
  return make(`span.die.${look}.${hidden}.${rerolled ? "rerolled" : ""}`, pips);
}

/** @param {Die[]} held @param {number} size places to show, so that lost dice leave gaps */
export function diceRow(held, size = 0) {
  const lost = Array.from({ length: Math.max(size - held.length, 0) }, () =>
    die({ face: 0, look: "lost" }),
  );
  const shown = held.some(({ face }) => face > 0);
  const faces = held.map(({ face }) => (face > 0 ? face : "hidden")).join(", ");
  const hidden = `${held.length} hidden ${held.length === 1 ? "die" : "dice"}`;
  return picture(make("span.dice", held.map(die), lost), shown ? faces : hidden);
}

/**
 * For a raise that looks lower than the bid before it. Otherwise nothing.
 * @param {Pick<Claim, "number" | "face" | "label">} bid @param {Claim | null | undefined} over
 */
export function whyHigher(bid, over, reason = "") {
  const lower = over && (bid.number - over.number || (bid.face ?? 0) - (over.face ?? 0)) < 0;
  return lower ? `${bid.label} beats ${over.label}: ${reason}` : "";
}

/** @param {Claim} claim */
export function bidSign({ number, face, words }) {
  const parts = face
    ? [number, make("small", "×"), die({ face })]
    : [make("small", "total"), number];
  return picture(make("div.bid", parts), words);
}
