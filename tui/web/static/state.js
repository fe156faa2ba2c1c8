// What the page knows, and what it remembers between visits.

export const state = {
  /** @type {Scene} */
  scene: {},
  /** @type {Remote | null} */
  remote: null,
  live: false,
  skew: 0, // seconds from this clock to the server's
  redraw: () => {},
};

/** @param {number} deadline by the server's clock */
export const secondsTo = (deadline) => Math.max(deadline - state.skew - Date.now() / 1000, 0);

/** @type {Record<string, string>} */
const unstored = {}; // for a browser that refuses storage

/** @typedef {"localStorage" | "sessionStorage"} Store the second lasts as long as its tab */

/** @param {string} key @param {Store} store */
export function recall(key, store = "localStorage") {
  try {
    return unstored[key] ?? window[store].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Returns whether it will outlast the page. @param {string} key @param {string} value
 * @param {Store} store */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, value);
    delete unstored[key];
  } catch {
    unstored[key] = value;
  }
  return !(key in unstored);
}
