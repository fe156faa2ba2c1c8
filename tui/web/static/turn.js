// Whose turn it is, and the clocks.

import { byId, make, setText, withAttributes } from "./dom.js";
import { secondsTo, state } from "./state.js";

const WARNING = 10; // seconds left on the clock
const PLAY = ["turn", "window"];
const WAITS = ["missing", "owner"];
const ANYONE = "Anyone may call";

let wasMine = false;
/** @type {{ clock?: TableModel["clock"], text: string, timeout?: string }} */
let showing = { text: "" };

/** @param {TableModel | undefined} table @param {Scene} scene @param {boolean} mine */
function promptText(table, { seat, lobby, event }, mine) {
  if (seat?.gone) return seat.gone;
  if (!table) return seat?.next ?? event?.headline ?? "";
  if (table.moment === "count" || table.moment === "call") return "The cups are lifted…";
  if (mine && table.waiting_for_room) return "Your turn. No clock runs.";
  if (table.status) return table.status;
  const { actions = [], bidding, prompt } = seat?.offer ?? {};
  const heldBack = mine && actions.find(({ enabled }) => enabled === false);
  if (table.clock?.kind === "window") {
    if (heldBack) return `Call now, or wait to ${heldBack.label.toLowerCase()}`;
    return table.you && table.you === table.bidder ? "The others may call" : ANYONE;
  }
  if (mine && !bidding) return prompt?.text ?? "Your turn";
  if (mine && actions.some(({ id }) => id === "call")) return "Your turn: raise, or call";
  if (mine) return `Your turn: ${table.bid ? "raise the" : "make a"} bid`;
  if (lobby && seat?.next) return seat.next;
  if (lobby && table.moment === "lobby") return lobby.starter;
  if (table.turn && !seat?.offer?.actions?.length) return `${table.turn}'s turn`;
  return (
    seat?.offer?.prompt?.text || (table.turn ? `${table.turn}'s turn` : (event?.headline ?? ""))
  );
}

/** Returns whether the turn has just come to this seat. @param {TableModel | undefined} table @param {Scene} scene */
export function drawTurn(table, scene) {
  const mayMove =
    !table?.status || (table.waiting_for_room && !table.clock && scene.seat?.offer?.timeout);
  const mine = Boolean(table?.you && table.turn === table.you && mayMove);
  const text = promptText(table, scene, mine);
  const kind = table?.clock?.kind ?? "";
  // Beside other words, such as a place in line, a turn's clock would be taken for that wait.
  const plays = table?.seats.some(({ name, in_game }) => name === table.you && in_game !== false);
  const ofPlay = plays || text === ANYONE || text === `${table?.turn}'s turn`;
  const timed = table?.awaited?.length || WAITS.includes(kind) || (ofPlay && PLAY.includes(kind));
  const clock = timed ? table?.clock : null;
  showing = {
    clock,
    text,
    timeout: mine ? scene.seat?.offer?.timeout : "",
  };
  document.body.classList.toggle("my-turn", mine && state.live);
  document.title = `${mine ? "Your turn · " : ""}${table?.name ?? scene.event?.title ?? "Liar's Dice"}`;
  const come = mine && !wasMine;
  wasMine = mine;
  drawClocks();
  return come;
}

export const shownPrompt = () => showing.text;

/** @param {number} seconds */
function clockText(seconds) {
  const whole = Math.ceil(seconds);
  const minutes = Math.floor(whole / 60);
  /** @param {number} part */
  const two = (part) => String(part % 60).padStart(2, "0");
  return `${minutes > 60 ? `${Math.floor(minutes / 60)}:${two(minutes)}` : minutes}:${two(whole)}`;
}

/** A time that `drawClocks` keeps up to date. @param {number} deadline */
export const countdown = (deadline) =>
  withAttributes(make("span.clock"), { "data-deadline": String(deadline) });

export function drawClocks() {
  const { clock, text, timeout } = showing;
  const left = clock && state.live ? Math.min(secondsTo(clock.deadline), clock.seconds) : null;
  const late = Boolean(timeout && clock?.kind === "turn" && left !== null && left <= WARNING);
  setText("prompt", late ? `Hurry, or you ${timeout}` : text);
  setText("clock", left === null ? "" : clockText(left));
  byId("turn").className = late ? "late" : text.length > 28 ? "long" : text ? "" : "silent";
  const yours = document.body.classList.contains("my-turn");
  const time = left === null ? "" : `, ${clockText(left)}`;
  setText("close-sheet", yours ? `Your turn${time}: back to the table` : "Back to the table");
  byId("fuse").style.width = clock && left ? `${(100 * left) / clock.seconds}%` : "0";
  for (const node of document.querySelectorAll("[data-deadline]")) {
    if (!state.live && node.textContent) continue; // no clock runs while the laptop is away
    node.textContent = clockText(secondsTo(Number(node.getAttribute("data-deadline"))));
  }
}
