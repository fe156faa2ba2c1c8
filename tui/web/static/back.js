// Makes the phone's Back button close the panel, and not leave the game.

import { openSheet } from "./sheet.js";

let goingBack = false;

/** The open panel has an entry of its own in the browser's history. */
export function syncHistory() {
  const open = document.body.matches(".seated.sheet-open");
  if (goingBack || open === Boolean(history.state?.sheet)) return;
  goingBack = !open;
  if (open) history.pushState({ sheet: true }, "");
  else history.back();
}

export function watchBack() {
  history.replaceState(null, "");
  addEventListener("popstate", () => {
    const byThePage = goingBack;
    goingBack = false;
    if (byThePage) syncHistory();
    else openSheet("");
  });
}
