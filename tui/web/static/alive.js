// Tells the laptop that this seat's person is looking at the page, or has stopped.

import { post } from "./connection.js";
import { address, seal } from "./sealed.js";
import { state } from "./state.js";

const ALIVE_EVERY = 2000; // milliseconds

/** A page whose stream is dead cannot show a turn, so it does not claim to be there. */
function sayAlive() {
  if (document.hidden || !state.live || !state.scene.seat) return;
  // A browser has six connections for one host, which unanswered signs must not use up.
  post("seat/alive", "", 1.9 * ALIVE_EVERY);
}

/** A beacon is still sent after the page has been frozen or closed. */
function sayHidden() {
  const request = state.scene.seat && seal("seat/alive", "hidden");
  if (request) navigator.sendBeacon(address("sealed", request.query), request.body);
}

export function keepInTouch() {
  // On its own timer, so that a room of phones does not answer each beat at once.
  setInterval(sayAlive, ALIVE_EVERY);
  // A page that is shown again opens a new stream, and so arrives.
  document.addEventListener("arrived", sayAlive);
  document.addEventListener("visibilitychange", () => document.hidden && sayHidden());
  addEventListener("pagehide", sayHidden);
}
