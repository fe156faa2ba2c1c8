// Plays a reveal's steps: cups lift in turn, the count climbs, and then comes the verdict.

import { state } from "./state.js";

const LINGER = 2200; // milliseconds for the game's last verdict, before the winner
const BEHIND = 250; // milliseconds by which the verdict may be late

let playedKey = "";
let stepAt = -1; // -1 when no reveal is playing
let stepTimer = 0;
let startedAt = 0;

/** Whether the verdict is still to come, so that nothing may give it away. */
export const isCounting = () => stepAt >= 0 && stepAt < (state.scene.reveal?.steps.length ?? 0);

export function skipReveal() {
  clearTimeout(stepTimer);
  stepAt = -1;
}

/** Call it with each new scene. @param {boolean} live false for a page that has just connected */
export function followReveal(live) {
  const key = state.scene.reveal?.key ?? "";
  if (key === playedKey) return;
  playedKey = key;
  skipReveal();
  startedAt = performance.now();
  if (key && live) playStep(0);
}

/** @param {number} at */
function playStep(at) {
  const reveal = state.scene.reveal;
  if (!reveal || at > reveal.steps.length || (at === reveal.steps.length && !reveal.after)) {
    return skipReveal();
  }
  stepAt = at;
  const { steps } = reveal;
  // Steps are timed from the start, so a slow phone drops some and still reaches the verdict on time.
  /** @param {number} count */
  const timeFor = (count) =>
    steps.slice(0, count).reduce((end, [seconds]) => end + 1000 * seconds, startedAt) -
    performance.now();
  const next = () => {
    playStep(timeFor(steps.length) < -BEHIND ? Math.max(steps.length, at + 1) : at + 1);
    state.redraw();
  };
  stepTimer = setTimeout(next, at < steps.length ? timeFor(at + 1) : LINGER);
}

/** The table as far as the reveal has got. @returns {TableModel | undefined} */
export function shownTable() {
  const { table, reveal } = state.scene;
  if (!table || !reveal || stepAt < 0) return table;
  const after = reveal.after ?? table;
  if (!isCounting() || !reveal.before) return after;
  const [, lifted, counted] = reveal.steps[stepAt];
  const order = reveal.order.slice(0, lifted);
  const seats = reveal.before.seats.map((seat) => {
    const open = order.includes(seat.name) && after.seats.find(({ name }) => name === seat.name);
    if (!open) return seat;
    const counting = seat.name === order[lifted - 1];
    /** @type {(each: Die) => Die} */
    const soFar = (each) =>
      counting && !(each.number && each.number <= counted) ? { face: each.face } : each;
    return { ...seat, face_up: true, dice: open.dice?.map(soFar) };
  });
  const faces = after.tally?.faces.slice(0, counted) ?? [];
  const found = after.bid?.face ? counted : faces.reduce((sum, face) => sum + face, 0);
  return {
    ...reveal.before,
    moment: "count",
    seats,
    tally: after.tally && { ...after.tally, found },
  };
}
