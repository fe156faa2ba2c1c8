// NaCl's box (X25519, XSalsa20, Poly1305), since browsers withhold crypto.subtle from plain HTTP.
// BigInt does not take constant time, so each key pair is used for one exchange only.

const P25519 = 2n ** 255n - 19n;
const P1305 = 2n ** 130n - 5n;
// The words of each quarter round: four columns, and then four rows.
const QUARTERS = Uint8Array.from("048c59d1ae26f37b01235674ab89fcde", (at) => parseInt(at, 16));
const TAG = 16;

/** @param {Uint8Array} bytes little-endian */
function numberOf(bytes) {
  let hex = "";
  for (const byte of bytes) hex = (byte < 16 ? "0" : "") + byte.toString(16) + hex;
  return BigInt(`0x${hex}`);
}

/** @param {bigint} number @param {number} length */
const bytesOf = (number, length) =>
  Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));

/** RFC 7748. With no `point`, it gives a public key. @param {Uint8Array} secret @param {Uint8Array} [point] */
export function x25519(secret, point) {
  const p = P25519;
  const scalar = (numberOf(secret) & (2n ** 254n - 8n)) | (2n ** 254n);
  const u = point ? numberOf(point) % 2n ** 255n : 9n;
  let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
  for (const bit of scalar.toString(2)) {
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const aa = (x2 + z2) ** 2n % p;
    const bb = (x2 - z2) ** 2n % p;
    const da = ((x3 - z3) * (x2 + z2)) % p;
    const cb = ((x3 + z3) * (x2 - z2)) % p;
    x3 = (da + cb) ** 2n % p;
    z3 = (u * (da - cb) ** 2n) % p;
    x2 = (aa * bb) % p;
    z2 = ((aa - bb) * (aa + 121665n * (aa - bb))) % p;
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  let inverse = 1n;
  for (const bit of (p - 2n).toString(2)) {
    inverse = (inverse * inverse * (bit === "1" ? z2 : 1n)) % p;
  }
  return bytesOf((((x2 * inverse) % p) + p) % p, 32);
}

/** Salsa20's input. Browsers are little-endian. @param {Uint8Array} key @param {Uint8Array} nonce */
function salsaInput(key, nonce) {
  const bytes = new Uint8Array(64);
  bytes.set(key.subarray(0, 16), 4);
  bytes.set(nonce, 24);
  bytes.set(key.subarray(16), 44);
  const x = new Int32Array(bytes.buffer);
  [x[0], x[5], x[10], x[15]] = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
  return x;
}

/** @param {number} word @param {number} by */
const rotated = (word, by) => (word << by) | (word >>> (32 - by));

/** @param {Int32Array} x */
function salsaRounds(x) {
  for (let at = 0; at < 320; at += 4) {
    const a = QUARTERS[at & 31];
    const b = QUARTERS[(at & 31) + 1];
    const c = QUARTERS[(at & 31) + 2];
    const d = QUARTERS[(at & 31) + 3];
    x[b] ^= rotated(x[a] + x[d], 7);
    x[c] ^= rotated(x[b] + x[a], 9);
    x[d] ^= rotated(x[c] + x[b], 13);
    x[a] ^= rotated(x[d] + x[c], 18);
  }
  return x;
}

/** @param {Uint8Array} key @param {Uint8Array} nonce of 16 bytes */
function hsalsa20(key, nonce) {
  const x = salsaRounds(salsaInput(key, nonce));
  return new Uint8Array(Int32Array.from([0, 5, 10, 15, 6, 7, 8, 9], (at) => x[at]).buffer);
}

/** Poly1305's key, and then `data` enciphered. @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} data */
function xsalsa20(key, nonce, data) {
  const input = salsaInput(hsalsa20(key, nonce.subarray(0, 16)), nonce.subarray(16));
  const words = new Int32Array(16 * Math.ceil((32 + data.length) / 64));
  const bytes = new Uint8Array(words.buffer, 0, 32 + data.length);
  const x = new Int32Array(16);
  bytes.set(data, 32);
  for (let at = 0; at < words.length; at += 16, input[8]++) {
    x.set(input);
    salsaRounds(x);
    for (let i = 0; i < 16; i++) words[at + i] ^= x[i] + input[i];
  }
  return bytes;
}

/** @param {Uint8Array} key @param {Uint8Array} data */
export function poly1305(key, data) {
  const r = numberOf(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const words = new Uint32Array(4 * Math.ceil(data.length / 16)); // iOS 14 has no 64-bit arrays
  new Uint8Array(words.buffer).set(data);
  let sum = 0n;
  for (let at = 0; at < words.length; at += 4) {
    let block = 0n;
    for (let i = 3; i >= 0; i--) block = (block << 32n) | BigInt(words[at + i]);
    const end = 1n << BigInt(Math.min(128, 8 * data.length - 32 * at));
    sum = ((sum + block + end) * r) % P1305;
  }
  return bytesOf(sum + numberOf(key.subarray(16, 32)), TAG);
}

/** @param {Uint8Array} secret @param {Uint8Array} theirs */
export const sharedKey = (secret, theirs) => hsalsa20(x25519(secret, theirs), new Uint8Array(16));

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} message */
export function box(key, nonce, message) {
  const sealed = xsalsa20(key, nonce, message);
  sealed.set(poly1305(sealed, sealed.subarray(32)), 32 - TAG);
  return sealed.subarray(32 - TAG);
}

/** Null if it has been altered. @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} sealed */
export function unbox(key, nonce, sealed) {
  const opened = xsalsa20(key, nonce, sealed.subarray(TAG));
  const tag = poly1305(opened, sealed.subarray(TAG));
  const differs = tag.reduce((bits, byte, at) => bits | (byte ^ sealed[at]), 0);
  return differs || sealed.length < TAG ? null : opened.subarray(32);
}
