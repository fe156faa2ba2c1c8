// Keeps the screen awake. A page on plain HTTP has no wake lock, so it plays a video instead.
// awake.mp4 is four black seconds with a silent sound track:
//   ffmpeg -f lavfi -i color=black:s=16x16:r=1:d=4 -f lavfi -i anullsrc=r=8000:cl=mono -t 4
//     -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6 -b:a 8k -bitexact

import { ownGame } from "./alerts.js";
import { byId } from "./dom.js";
import { recall, state } from "./state.js";

const WAITS_AWAKE = 600000; // milliseconds after a tap, while no game is being played
const REWIND_AT = 2; // seconds

const video = /** @type {HTMLVideoElement} */ (byId("awake"));
let touchedAt = Date.now();

export function keepAwake() {
  const { scene } = state;
  const waits = (scene.wait || scene.practice) && Date.now() - touchedAt < WAITS_AWAKE;
  const wanted = (ownGame(scene) || waits) && !document.hidden && !recall("sleepy");
  if (!wanted) video.pause();
  else if (video.paused) video.play().catch(() => {}); // iOS allows it only once it has been tapped
}

export function watchAwake() {
  // Chromium needs a video that fills the page. Safari needs one that is not muted and has no loop.
  video.muted = !navigator.vendor.startsWith("Apple");
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_AT) video.currentTime = 0;
    keepAwake();
  });
  for (const name of ["click", "touchend"]) {
    addEventListener(name, () => {
      touchedAt = Date.now();
      // The tap that takes a seat is the only one that is sure to come before the game.
      if (state.scene.seat || !state.scene.entry || video.muted) keepAwake();
      else if (!video.played.length) video.play().catch(() => {});
    });
  }
  document.addEventListener("visibilitychange", keepAwake);
}
