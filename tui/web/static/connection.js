// The stream of scenes, and requests to the server.

import { byId, setText, toast } from "./dom.js";
import { address, askSealed, seal } from "./sealed.js";
import { recall, remember, state } from "./state.js";

export const ASK_AGAIN = 1000; // milliseconds, for what no stream brings
const SILENCE = 4500; // milliseconds without a beat before the stream counts as dead
const PATIENCE = 12000; // for the answer to a request
const UNHEARD = "The laptop is not answering. Check that you are on its Wi-Fi.";
/** @type {Record<number, string>} */
const REFUSED = {
  403: "This link no longer works: scan the code again.",
  503: "Too many phones are watching: this page will keep trying.",
};

/** @type {EventSource | undefined} */
let stream;
let retryTimer = 0;
let failures = 0;
let calls = 0; // tells whether the page has connected again while an answer was awaited

/** @param {string} route @param {string | object} body
 * @returns {Promise<import("./sealed.js").Answer>} */
export async function post(route, body, patience = PATIENCE) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const text = typeof body === "string" ? body : JSON.stringify(body);
  try {
    return await askSealed(route, text, stop.signal);
  } catch (/** @type {any} */ refusal) {
    if (refusal.error) return refusal;
    return { error: "The laptop did not answer: check your Wi-Fi, and try again.", status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/** Each change is a path and its new value, or a path alone to delete. @param {Patch} patch */
function applyPatch(patch) {
  for (const change of patch) {
    const path = change[0];
    const last = path[path.length - 1];
    const parent = path.slice(0, -1).reduce((/** @type {any} */ at, key) => at[key], state.scene);
    if (change.length > 1) parent[last] = change[1];
    else delete parent[last];
  }
}

/** @param {string} word @param {string} trouble */
function report(word, trouble = "") {
  const was = state.live;
  state.live = word === "Live";
  setText("link", word);
  setText("trouble", trouble);
  byId("trouble").hidden = !trouble;
  document.body.classList.toggle("live", state.live);
  if (state.live !== was && document.body.dataset.seq) state.redraw(); // once there is a scene
}

/** @param {() => unknown} action @param {number} wait */
function schedule(action, wait) {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(action, wait);
}

export function disconnect() {
  calls += 1;
  clearTimeout(retryTimer);
  stream?.close();
}

/** @param {any} line one event of either stream */
function hear(line) {
  if (line.type === "moved") return connect();
  if (line.type === "replaced") {
    disconnect();
    return report("Asleep", "Your seat is open in other tabs. Tap here to play in this one.");
  }
  schedule(() => lost(true), SILENCE);
  if (line.type === "beat") {
    if (line.edition !== document.body.dataset.edition) return location.reload(); // an upgrade
    state.skew = line.now - Date.now() / 1000;
    failures = 0;
    return report("Live");
  }
  if (line.whole) state.scene = line.whole;
  else applyPatch(line.patch);
  document.body.dataset.seq = line.seq;
  document.dispatchEvent(new Event(line.whole ? "arrived" : "changed"));
}

/** @param {string} url */
function openStream(url) {
  disconnect();
  const opened = new EventSource(url);
  stream = opened;
  schedule(() => lost(true), SILENCE);
  opened.onerror = () => lost(false, opened.readyState === EventSource.CLOSED);
  return opened;
}

/** @param {boolean} unsure whether this browser may yet turn out to have a seat */
function openPublic(unsure) {
  const opened = openStream(address("scenes"));
  opened.addEventListener("beat", ({ data }) => hear(JSON.parse(data)));
  opened.addEventListener("scene", ({ data }) => {
    const line = JSON.parse(data);
    hear(line);
    if (unsure && (line.whole?.entry || line.whole?.crowd)) greet();
  });
}

/** Call it once the laptop has said that this browser has a seat.
 * @param {object} [first] a scene to show until the stream opens */
export function openSeat(first) {
  remember("seated", "yes");
  if (first) hear(first);
  const request = seal("scenes");
  if (!request) return connect();
  const opened = openStream(address("sealed/scenes", { ...request.query, m: request.body }));
  opened.onmessage = ({ data }) => {
    let events = "";
    try {
      events = request.openFrame(data);
    } catch (/** @type {any} */ refusal) {
      toast(refusal.error ?? "");
      lost(false);
    }
    for (const line of events.split("\n")) {
      if (line.startsWith("data: ")) hear(JSON.parse(line.slice(6)));
    }
  };
}

/** Asks whether this browser has a seat. */
async function greet() {
  const [call, expected] = [calls, recall("seated")];
  const { status, seated, moved, name, remote } = await post("hello", "", SILENCE);
  if (call !== calls) return;
  if (seated) return openSeat();
  if (remote) document.dispatchEvent(new Event("remote"));
  if (status !== 200 && status !== 403) return lost(false, true);
  if (status === 200) remember("seated", "");
  if (expected && moved) {
    if (!remote) state.remote = null; // it went with the seat, and needs no notice of its own
    toast("Your seat has moved to another browser.");
  }
  if (name) document.dispatchEvent(new CustomEvent("recognised", { detail: name }));
  if (stream?.readyState !== EventSource.OPEN) openPublic(false);
}

/** Opens this browser's own seat if it has one, and else the public table. */
export function connect() {
  if (!recall("seated")) return openPublic(true);
  disconnect();
  schedule(() => lost(true), SILENCE);
  greet();
}

function unheard() {
  const code = state.scene.seat?.code;
  if (!code) return UNHEARD;
  return `${UNHEARD} If it shows a new QR code, scan that. Your seat code is ${code}.`;
}

/**
 * A browser gives up for good on a refusal, and never notices a dead link, so the page retries.
 * @param {boolean} silent
 */
async function lost(silent, refused = false) {
  disconnect();
  const call = calls;
  failures += 1;
  // At random, so that a room of phones does not call back all at once.
  schedule(connect, Math.min(300 * failures, 2000) * (1 + Math.random()));
  const ended = state.scene.event?.over || (state.scene.at?.closed && "Closed");
  report(ended || "Reconnecting", !ended && (silent || failures > 2) ? unheard() : "");
  const answer = refused && (await fetch(address("./"), { method: "HEAD" }).catch(() => null));
  if (answer && call === calls && REFUSED[answer.status]) {
    report("Reconnecting", REFUSED[answer.status]);
  }
}

export function keepConnected() {
  // A phone that sleeps loses its connection without being told. A browser has six connections
  // for one host, so a hidden tab keeps its own only to signal a turn.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) connect();
    else if (!state.scene.seat) disconnect();
  });
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  byId("trouble").addEventListener("click", connect);
  connect();
}
