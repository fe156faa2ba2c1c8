// Rings and buzzes when a turn comes or a game seats this phone.

import { button, byId, fill, make, withAttributes } from "./dom.js";
import { recall, remember, state } from "./state.js";

const TUNES = {
  turn: { buzz: [120, 60, 120], pitches: [784, 1175] },
  seated: { buzz: [300, 100, 300, 100, 300], pitches: [523, 659, 784, 1047] },
};
const NOTE = 0.12; // seconds

/** @type {AudioContext | undefined} */
let audio;
let tapped = false; // since the sound was last held back

function startAudio() {
  // An iPhone on silent rings only for "playback", which also stops its owner's music.
  if (navigator.audioSession) navigator.audioSession.type = recall("loud") ? "playback" : "ambient";
  const Context = window.AudioContext ?? window.webkitAudioContext;
  if (audio || !Context) return;
  audio = new Context();
  audio.onstatechange = () => {
    tapped = audio?.state === "running";
    state.redraw();
  };
}

/** @param {keyof typeof TUNES} tune */
function ring(tune) {
  if (recall("quiet")) return;
  navigator.vibrate?.(TUNES[tune].buzz);
  if (audio?.state !== "running") return; // or the notes would all sound at the next tap
  for (const [at, pitch] of TUNES[tune].pitches.entries()) {
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + at * NOTE;
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.value = 0.25;
    volume.gain.setTargetAtTime(0, start, NOTE);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}

/** Names the real game that this seat is in, if any. @param {Scene} scene */
export function ownGame({ table, at, event, wait, practice }) {
  if (!table?.you || !at || at.closed || wait || practice) return "";
  return event ? at.table : `${at.table} ${at.game}`; // an event seats a table before its game
}

/** @param {string} key @param {string} label @param {boolean} storedIfOn */
function toggle(key, label, storedIfOn) {
  const on = Boolean(recall(key)) === storedIfOn;
  const flip = () => {
    remember(key, recall(key) ? "" : "yes");
    startAudio();
    state.redraw();
  };
  const node = button("plain", key, flip, make("b", `${label}: ${on ? "on" : "off"}`));
  return withAttributes(node, { "aria-pressed": on });
}

/** @param {Scene} scene @param {boolean} turnHasCome */
export function drawAlerts(scene, turnHasCome) {
  const seated = Boolean(scene.seat && !scene.seat.gone);
  if (seated && !audio) startAudio();
  const game = seated && ownGame(scene);
  // It is stored, so that a page which loads again rings for a new game and not for an old one.
  if (game && game !== recall("rung")) {
    remember("rung", game);
    ring("seated");
  } else if (turnHasCome && !scene.practice) ring("turn");
  // After a reload or a lock, a browser lets no page ring or buzz until it is tapped.
  const heldBack = audio && audio.state !== "running" && !tapped;
  byId("silenced").hidden = !seated || !heldBack || Boolean(recall("quiet"));
  fill("phone", [seated, ...["quiet", "loud", "sleepy"].map((key) => recall(key))], () => [
    seated && [
      make("h2", "This phone"),
      make(
        "div.items",
        toggle("quiet", "Sound and buzz", false),
        toggle("sleepy", "Keep the screen awake", false),
        navigator.audioSession && toggle("loud", "Ring on silent, stopping music", true),
      ),
    ],
  ]);
}

export function allowSound() {
  // iOS sends no click for a tap on something that is not a button.
  for (const name of ["click", "touchend"]) {
    addEventListener(name, () => {
      if (!state.scene.seat && !state.scene.entry) return;
      startAudio();
      audio?.resume().catch(() => {});
      tapped = true;
      byId("silenced").hidden = true;
    });
  }
}
