// Builds elements. Text only ever enters the page as text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** `toLocaleString` is slow the first time. @param {number} amount */
export const grouped = (amount) => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

// Near enough to \p{L}, which takes a slow phone a frame or two to compile each time someone joins.
const LETTERS = "0-9A-Za-z\\u00c0-\\u1fff\\u2c00-\\ud7ff";
let namePattern = /$^/;

/** Wherever these stand in a sentence, a browser will not translate them. @param {string[]} names */
export function protectNames(names) {
  const any = [...new Set(names)]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .join("|");
  const source = `(^|[^${LETTERS}])(${any})(?![${LETTERS}])`;
  if (any && source !== namePattern.source) namePattern = new RegExp(source);
}

/** @param {string} text */
function withNames(text) {
  const parts = text.split(namePattern);
  if (parts.length === 1) return text;
  const whole = document.createElement("span");
  whole.append(...parts.map((part, at) => (at % 3 === 2 ? make("bdi", part) : part)));
  return whole;
}

/** @param {Child} child @param {boolean} verbatim @returns {(Node | string)[]} */
function nodes(child, verbatim = false) {
  if (Array.isArray(child)) return child.flatMap((each) => nodes(each, verbatim));
  if (typeof child === "number") return [String(child)];
  if (!child) return [];
  return [typeof child === "string" && !verbatim ? withNames(child) : child];
}

/** @param {string} kind a tag and its classes, such as "p.muted" @param {Child[]} children */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (tag === "bdi" || tag === "code") node.setAttribute("translate", "no");
  node.append(...nodes(children, ["bdi", "code", "option"].includes(tag)));
  return node;
}

/** @param {HTMLElement} node @param {Record<string, string | boolean>} values */
export function withAttributes(node, values) {
  for (const [name, value] of Object.entries(values)) node.setAttribute(name, String(value));
  return node;
}

/** @param {HTMLElement} node @param {string} label */
export const picture = (node, label) => withAttributes(node, { role: "img", "aria-label": label });

/** Tells the stylesheet how wide a name is. @param {HTMLElement} node @param {string} name */
export function sizedFor(node, name) {
  const width = [...name].reduce(
    (sum, c) => sum + (/[MWmw\u2e80-\u{10ffff}]/u.test(c) ? 1.6 : 1),
    0,
  );
  node.style.setProperty("--letters", String(width));
  return node;
}

/** A name, which shrinks to fit rather than break. @param {string} name */
export const nameTag = (name) => sizedFor(make("bdi.name", name), name);

/**
 * @param {string} kind its classes
 * @param {string} key names it, so that it keeps the focus when it is drawn again
 * @param {() => unknown} act
 * @param {Child[]} children
 */
export function button(kind, key, act, ...children) {
  const node = withAttributes(make(`button.${kind}`, children), {
    type: "button",
    "data-key": key,
  });
  node.addEventListener("click", () => node.getAttribute("aria-disabled") === "true" || act());
  return node;
}

/** @param {HTMLElement} node @param {boolean} on */
export const enabledIf = (node, on) => withAttributes(node, { "aria-disabled": !on });

/** @type {Record<string, string>} */
const drawnFrom = {};

/**
 * Fills an element, unless its facts are as they were: an animation must not start again.
 * @param {string} id @param {unknown} facts @param {() => Child} build
 */
export function fill(id, facts, build) {
  const key = JSON.stringify(facts) ?? "";
  if (drawnFrom[id] === key) return;
  drawnFrom[id] = key;
  const node = byId(id);
  const focused = node.contains(document.activeElement) && document.activeElement;
  node.replaceChildren(...nodes(build()));
  const name = focused instanceof HTMLElement && focused.dataset.key;
  const again = [...node.querySelectorAll("button")].find((each) => each.dataset.key === name);
  again?.focus({ preventScroll: true });
}

/** @param {string} id @param {string} text */
export const setText = (id, text) => fill(id, text, () => text);

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  setText("toast", text);
  byId("toast").hidden = !text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), 3000 + 50 * text.length);
}
