// @ts-nocheck
// What belongs to this screen and not to the game: its theme and its sound.

const KEY = "camelup";
const dark = matchMedia("(prefers-color-scheme: dark)");
const TUNES = { offer: [660], unsure: [330, 330], move: [520, 780], leg: [520, 660, 780, 1040] };
let speaker = null;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null; // storage may be forbidden; the defaults will do
  }
}

export const preferences = { format: 1, theme: "auto", sound: false, ...stored() };

function applyTheme() {
  const automatic = dark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = preferences.theme === "auto" ? automatic : preferences.theme;
}

export function prefer(change) {
  Object.assign(preferences, change);
  applyTheme();
  if (change.sound) play("move");
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Then they last until the page is closed.
  }
}

export function play(tune) {
  if (!preferences.sound) return;
  speaker ??= new AudioContext();
  speaker.resume();
  TUNES[tune].forEach((pitch, n) => {
    const start = speaker.currentTime + n * 0.13;
    const tone = new OscillatorNode(speaker, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.2);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}

applyTheme();
dark.addEventListener("change", applyTheme);
// Browsers let a page make sound only once it has been touched.
addEventListener("click", () => preferences.sound && (speaker ??= new AudioContext()).resume());
