// Short tunes for a roll, a move and a leg's end, if this device has asked for them.

import { preferences } from "../core/preferences.js";

/** @import { TableEvent } from "../core/new-events.js" */

const TUNES = { offer: [660], unsure: [330, 330], move: [520, 780], leg: [520, 660, 780, 1040] };
/** @type {AudioContext | null} */
let speaker = null;

function woken() {
  speaker ??= new AudioContext();
  speaker.resume();
  return speaker;
}

/** @param {keyof typeof TUNES} tune */
export function playTune(tune) {
  if (!preferences.sound) return;
  const out = woken();
  TUNES[tune].forEach((pitch, n) => {
    const start = out.currentTime + n * 0.13;
    const tone = new OscillatorNode(out, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(out);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.2);
    tone.connect(volume).connect(out.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}

/** @param {TableEvent[]} events */
export function playFor(events) {
  const last = events.filter(({ type }) => type !== "noticed" && type !== "look_wanted").pop();
  if (last?.type === "roll_offered") playTune(last.sure ? "offer" : "unsure");
  else if (last) playTune(events.some(({ type }) => type === "leg_settled") ? "leg" : "move");
}

// Browsers let a page make sound only once it has been touched.
addEventListener("click", () => preferences.sound && woken());
