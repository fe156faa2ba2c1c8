// Keeps up with the laptop's commands, for as long as this browser has been lent them.

import { ASK_AGAIN, post } from "./connection.js";
import { make, toast, withAttributes } from "./dom.js";
import { state } from "./state.js";

const SVG = "http://www.w3.org/2000/svg";
let remoteTimer = 0;
let askingForRemote = false;

/** A remote need not have a seat, and so has no stream. */
export async function refreshRemote() {
  if (askingForRemote) return;
  askingForRemote = true;
  clearTimeout(remoteTimer);
  const { status, headline, menu } = await post("remote", "", 3 * ASK_AGAIN);
  askingForRemote = false;
  const had = state.remote;
  if (status === 200) state.remote = { headline, menu };
  if (status === 403) state.remote = null;
  else remoteTimer = setTimeout(refreshRemote, ASK_AGAIN);
  if (had && !state.remote) toast("This phone no longer has the remote.");
  if (!had && state.remote) document.dispatchEvent(new Event("lent"));
  state.redraw();
}

export function watchRemote() {
  document.addEventListener("remote", refreshRemote);
  for (const name of ["arrived", "changed"]) {
    document.addEventListener(name, () => {
      const { seat } = state.scene;
      if (seat && Boolean(seat.remote) !== Boolean(state.remote)) refreshRemote();
    });
  }
}

/** @param {string[]} rows "1" for each dark module */
export function qrPicture(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", `0 0 ${rows.length} ${rows.length}`);
  path.setAttribute("d", squares.join(""));
  svg.append(path);
  return withAttributes(make("div.qr", svg), { role: "img", "aria-label": "A QR code" });
}
