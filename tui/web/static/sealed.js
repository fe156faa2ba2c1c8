// Agrees a key with the laptop, and seals what passes under it. channels.py is the other end.

import { box, sharedKey, unbox, x25519 } from "./box.js";
import { recall, remember } from "./state.js";

const TAB = String(crypto.getRandomValues(new Uint32Array(1))[0]); // one seat may have several
const [REQUEST, ANSWER, FRAME] = [0, 1, 2];
const PADDED = 256; // bytes

/** @typedef {{ error?: string, status: number, [key: string]: any }} Answer */
/** @typedef {{ id: string, key: Uint8Array, sent: number }} Channel */
/** @type {Channel | undefined} */
let channel;
/** @type {Promise<void> | undefined} */
let agreeing;

/** @param {number} length */
const randomBytes = (length) => crypto.getRandomValues(new Uint8Array(length));

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {number} kind @param {number} request @param {number} frame */
const nonceOf = (kind, request, frame) =>
  new Uint8Array(Uint32Array.of(kind, request, frame, 0, 0, 0).buffer);

/** A private table's link carries a key, which every request needs. @param {string} path */
export function address(path, query = {}) {
  const k = new URLSearchParams(location.search).get("k");
  return `${path}?${new URLSearchParams(k ? { ...query, k } : query)}`;
}

/** What opens this browser's seat. It is stored first, so a lost answer cannot lose a seat. */
function ownToken() {
  if (!recall("secret")) remember("secret", toBase64(randomBytes(24)));
  return recall("secret");
}

/** @param {AbortSignal} signal */
async function agree(signal) {
  const secret = randomBytes(32);
  const body = toBase64(x25519(secret));
  const response = await fetch(address("sealed/key"), { method: "POST", body, signal });
  const answer = await response.json();
  if (!response.ok) throw { error: answer.error, status: response.status };
  channel = { id: answer.channel, key: sharedKey(secret, fromBase64(answer.key)), sent: 0 };
}

/** A request and the way to open what comes back, or nothing if no key is agreed yet.
 * @param {string} route @param {string} body */
export function seal(route, body = "") {
  if (!channel) return;
  const { id, key } = channel;
  const number = ++channel.sent;
  const text = new TextEncoder().encode(
    JSON.stringify({ route, token: ownToken(), tab: TAB, body }),
  );
  const padded = new Uint8Array(PADDED * Math.ceil(text.length / PADDED)).fill(32);
  padded.set(text);
  let frames = 0;
  /** Throws if it has been altered. @param {number} kind @param {number} frame @param {string} sealed */
  const open = (kind, frame, sealed) => {
    const bytes = unbox(key, nonceOf(kind, number, frame), fromBase64(sealed));
    if (!bytes) throw { error: "A message from the laptop was altered on its way.", status: 0 };
    return new TextDecoder().decode(bytes);
  };
  return {
    query: { c: id, n: number },
    body: toBase64(box(key, nonceOf(REQUEST, number, 0), padded)),
    /** @param {string} sealed */
    openAnswer: (sealed) => open(ANSWER, 0, sealed),
    /** @param {string} sealed */
    openFrame: (sealed) => open(FRAME, frames++, sealed),
  };
}

/**
 * A 410 means that the laptop has restarted or this phone has a new address, and nothing was done.
 * @param {string} route @param {string} body @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function askSealed(route, body, signal, again = true) {
  let request = seal(route, body);
  while (!request) {
    agreeing =
      agreeing ??
      agree(signal).finally(() => {
        agreeing = undefined;
      });
    await agreeing;
    request = seal(route, body);
  }
  const sent = { method: "POST", body: request.body, signal };
  const response = await fetch(address("sealed", request.query), sent);
  if (response.status === 410 && channel?.id === request.query.c) channel = undefined;
  if (response.status === 410 && again) return askSealed(route, body, signal, false);
  if (!response.ok) return { ...(await response.json()), status: response.status };
  const text = request.openAnswer(await response.text());
  return { ...JSON.parse(text.slice(3)), status: Number(text.slice(0, 3)) };
}
