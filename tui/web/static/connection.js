// The stream of scenes, and requests to the server.

import { byId, setText } from "./dom.js";
import { state } from "./state.js";

const SILENCE = 4500; // milliseconds without a beat before the stream counts as dead
const PATIENCE = 12000; // for the answer to a request
const TAB = crypto.getRandomValues(new Uint32Array(1))[0]; // one seat may have several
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

/** A private table's link carries a key, which every request needs. @param {string} path */
export function address(path) {
  const key = new URLSearchParams(location.search).get("k");
  return `${path}?tab=${TAB}${key ? `&k=${encodeURIComponent(key)}` : ""}`;
}

/**
 * @param {string} path @param {string | object} body
 * @returns {Promise<{ error?: string, status: number, [key: string]: any }>}
 */
export async function post(path, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  const text = typeof body === "string" ? body : JSON.stringify(body);
  try {
    const response = await fetch(address(path), {
      method: "POST",
      body: text,
      signal: stop.signal,
    });
    return { ...(await response.json()), status: response.status };
  } catch {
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
  if (state.live !== was) state.redraw();
}

/** @param {() => unknown} action @param {number} wait */
function schedule(action, wait) {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(action, wait);
}

function disconnect() {
  clearTimeout(retryTimer);
  stream?.close();
}

/** The server sends this browser's own seat if its cookie names one, and else the public table. */
export function connect() {
  disconnect();
  stream = new EventSource(address("scenes"));
  schedule(() => lost(true), SILENCE);
  stream.onerror = () => lost(false);
  stream.addEventListener("scene", (message) => {
    const { whole, patch, seq } = JSON.parse(message.data);
    if (whole) state.scene = whole;
    else applyPatch(patch);
    document.body.dataset.seq = seq;
    schedule(() => lost(true), SILENCE);
    document.dispatchEvent(new Event(whole ? "arrived" : "changed"));
  });
  stream.addEventListener("beat", (message) => {
    const { now, edition } = JSON.parse(message.data);
    if (edition !== document.body.dataset.edition) return location.reload(); // an upgrade
    state.skew = now - Date.now() / 1000;
    failures = 0;
    report("Live");
    schedule(() => lost(true), SILENCE);
  });
  stream.addEventListener("moved", connect);
  stream.addEventListener("replaced", () => {
    disconnect();
    report("Asleep", "Your seat is open in other tabs. Tap here to play in this one.");
  });
}

/**
 * A browser gives up for good on a refusal, and never notices a dead link, so the page retries.
 * @param {boolean} silent
 */
async function lost(silent) {
  const failed = stream;
  const refused = failed?.readyState === EventSource.CLOSED;
  disconnect();
  failures += 1;
  // At random, so that a room of phones does not call back all at once.
  schedule(connect, Math.min(300 * failures, 2000) * (1 + Math.random()));
  const closed = state.scene.at?.closed;
  report(closed ? "Closed" : "Reconnecting", !closed && (silent || failures > 2) ? UNHEARD : "");
  const answer = refused && (await fetch(address("./"), { method: "HEAD" }).catch(() => null));
  if (answer && stream === failed && REFUSED[answer.status]) {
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
