// The picker and the buttons for what this seat may do now.

import { drawCup, isCovered } from "./cup.js";
import { whyHigher } from "./dice.js";
import { button, byId, enabledIf, fill, make } from "./dom.js";
import { Picker } from "./picker.js";
import { isCounting } from "./reveal.js";
import { recall, state } from "./state.js";
import { isReady, noteSituation, practise, send, settle, tapCounts } from "./taps.js";

const ORDER = { risk: 0, plain: 1, main: 2 }; // the call and the bid are at opposite ends

/** @type {Picker | null} */
let picker = null;
/** @type {{ action: Action, picks: Set<number> | null } | null} an action that needs a second tap */
let pending = null;

/** @param {Action} action @param {() => unknown} act */
export function actionButton({ id, label, price, look = "plain", enabled = true }, act) {
  const { does, risk } = state.scene.table?.meanings?.[id] ?? {};
  // Where a button has a price and no other risk, the price is the risk.
  const cost = [risk, risk && !/\d/.test(price ?? "") ? "" : price?.replace(/^pay /, "pay\u00a0")];
  const node = button(
    look,
    id,
    () => tapCounts() && act(),
    make("b", label),
    [does, cost.filter(Boolean).join(", ")].map((words) => words && make("small", words)),
  );
  node.classList.toggle("settling", enabled && !isReady());
  return enabledIf(node, enabled && isReady());
}

/** @param {string} line */
const play = (line) => (state.scene.practice ? practise(line) : send(line));

/** @param {typeof pending} next */
function setPending(next) {
  pending = next;
  settle();
  state.redraw();
}

/** @param {Action} action */
function choose(action) {
  if (action.confirm || action.picks_dice) {
    setPending({ action, picks: action.picks_dice ? new Set() : null });
  } else {
    play(action.typed);
  }
}

/** @param {NonNullable<typeof pending>} asked */
function secondTap({ action, picks }) {
  const places = [...(picks ?? [])].sort();
  const verb = action.label.replace("…", "");
  const label = places.length
    ? `${verb} ${places.length === 1 ? "1 die" : `${places.length} dice`}`
    : verb;
  const go = () =>
    play([action.typed, ...places].join(" ")).then((sent) => sent && setPending(null));
  const keep = picks ? "them" : action.id === "skip" ? "waiting" : "playing";
  const back = { id: "back", label: `Keep ${keep}`, typed: "" };
  if (!picks && action.look === "main") {
    return [
      actionButton({ ...back, label: "Not now" }, () => setPending(null)),
      actionButton(action, go),
    ];
  }
  return picks
    ? [
        actionButton(back, () => setPending(null)),
        actionButton({ ...action, label, look: "main", enabled: picks.size > 0 }, go),
      ]
    : [
        actionButton({ ...action, look: "risk" }, go),
        actionButton({ ...back, look: "main" }, () => setPending(null)),
      ];
}

/** Returns whether there is a bid to pick or a question to answer. @param {TableModel | undefined} table */
export function drawControls(table) {
  const { at, seat, cup } = state.scene;
  const offer = isCounting() ? undefined : seat?.offer;
  const offered = offer?.actions ?? [];
  if (noteSituation([at?.table, at?.step, offered.map(({ id }) => id), Boolean(offer?.bidding)])) {
    // A covered cup must not be readable from where the picker opens, even in a peek.
    const held = !recall("covered") && cup?.held_bid;
    picker = offer?.bidding ? new Picker(offer.bidding, held || offer.bidding.start) : null;
    pending = null;
  }
  drawCup(table, pending?.picks ?? null);

  const chance = picker && !isCovered() && cup?.chances?.[picker.claim.typed];
  const why = picker && (whyHigher(picker.claim, table?.bid, table?.lower_raise) || table?.barred);
  const question = pending && (pending.action.confirm || "Tap the dice to roll again.");
  fill("picker", [question, picker && at, picker?.action, chance], () =>
    question
      ? make("p.question", question)
      : picker && [
          // Above the picker, so that it moves no button as it comes and goes.
          why && make("p.why", why),
          picker.draw(),
          make("p.chance", chance && `${picker.claim.label}: ${chance}`),
        ],
  );

  const actions = [...offered, ...(picker ? [picker.action] : [])];
  actions.sort((a, b) => ORDER[a.look ?? "plain"] - ORDER[b.look ?? "plain"]);
  const optional = table?.turn !== table?.you && actions.length === 1 && actions[0].id === "call";
  fill(
    "actions",
    [actions, optional, table?.meanings, isReady(), question, [...(pending?.picks ?? [])]],
    () =>
      pending
        ? secondTap(pending)
        : [
            actions.map((action) => actionButton(action, () => choose(action))),
            optional && make("p.muted", "or let it pass"),
          ],
  );
  byId("controls").classList.toggle(
    "reading",
    offered.some(({ id }) => id === "next"),
  );
  return Boolean(picker || pending);
}
