// What the page knows, and what it remembers between visits.

export const state = {
  /** @type {Scene} */
  scene: {},
  live: false,
  skew: 0, // seconds from this clock to the server's
  redraw: () => {},
};

/** @param {number} deadline by the server's clock */
export const secondsTo = (deadline) => Math.max(deadline - state.skew - Date.now() / 1000, 0);

/** @type {Record<string, string>} */
const unstored = {}; // for a browser that refuses storage

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return unstored[key] ?? "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unstored[key] = value;
  }
}
