// Sends what is tapped, so that a tap never lands on a table that the finger has not seen.

import { post } from "./connection.js";
import { toast } from "./dom.js";
import { state } from "./state.js";

export const SETTLE = 400; // milliseconds for which new buttons ignore taps

let situation = "";
let readyAt = 0;
let pressedAt = 0;
let sending = false;

/** Whether the buttons take taps. */
export const isReady = () => state.live && !sending && performance.now() >= readyAt;

/** Whether the present tap began on buttons that were ready. */
export const tapCounts = () => isReady() && pressedAt >= readyAt;

export function settle() {
  readyAt = performance.now() + SETTLE;
  setTimeout(state.redraw, SETTLE + 5);
}

/** Returns whether what the buttons answer has changed. @param {unknown} facts */
export function noteSituation(facts) {
  const was = situation;
  situation = JSON.stringify(facts);
  if (situation !== was) settle();
  return situation !== was;
}

/** Sends a typed line to the real table. A move names the step that it answers. @param {string} line */
export function send(line) {
  const step = state.scene.practice ? undefined : state.scene.at?.step;
  return sendTo("seat/line", step === undefined ? line : `@${step} ${line}`);
}

/** It has a route of its own, so a late tap is never played at the real table. @param {string} words */
export const practise = (words) => sendTo("seat/practice", { words, step: state.scene.at?.step });

/** @param {string} route @param {string | object} body */
async function sendTo(route, body) {
  sending = true;
  toast("");
  state.redraw();
  const answer = await post(route, body);
  sending = false;
  settle();
  toast(answer.error ?? answer.lines?.join(" ") ?? "");
  state.redraw();
  return !answer.error;
}

export function watchPresses() {
  const note = () => {
    pressedAt = performance.now();
  };
  addEventListener("pointerdown", note, true);
  addEventListener("keydown", note, true);
  // A screen reader clicks without pressing.
  addEventListener("click", (event) => event.detail === 0 && note(), true);
}
