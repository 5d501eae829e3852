// Speech, through the browser's own voices. Where there is none, the words become a caption.

import { language } from "../core/language.js";

// Apple lists its joke voices, such as Bubbles and Zarvox, among the real ones.
const NOVELTIES = /eloquence|speech\.synthesis\.voice/;
const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

/** Browsers drop the events of an utterance that nothing refers to. @type {SpeechSynthesisUtterance[]} */
let saying = [];

/** A local one if there is one, since the others need the internet, and lag. */
function bestVoice() {
  /** @param {SpeechSynthesisVoice} voice */
  const tag = (voice) => voice.lang.replace("_", "-");
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    8 * Number(voice.localService) +
    4 * Number(!NOVELTIES.test(voice.voiceURI)) +
    2 * Number([...navigator.languages, language.locale].includes(tag(voice))) +
    Number(voice.default);
  const voices = synthesis?.getVoices() ?? [];
  const fitting = voices.filter((voice) => tag(voice).split("-")[0] === language.code);
  return fitting.sort((one, other) => merit(other) - merit(one))[0];
}

export function hush() {
  const wasSaying = saying.length > 0;
  saying = []; // first, since cancelling counts as an error of each
  if (wasSaying) synthesis?.cancel();
}

/**
 * Says these lines after whatever is being said.
 * @param {string[]} lines
 * @param {() => unknown} unheard is called if they cannot be spoken
 */
export function speak(lines, unheard) {
  const voice = bestVoice();
  if (!synthesis || !voice) return void unheard();
  let failed = false;
  for (const line of lines) {
    const utterance = new SpeechSynthesisUtterance(line);
    Object.assign(utterance, { voice, lang: voice.lang, rate: 1.05 });
    utterance.onerror = () => {
      if (!failed && saying.includes(utterance)) unheard();
      failed = true;
    };
    saying.push(utterance);
    synthesis.speak(utterance);
  }
}

/** iPads let a page speak only after it has done so once in answer to a tap. */
export function unlockVoice() {
  synthesis?.speak(new SpeechSynthesisUtterance(""));
}

synthesis?.getVoices(); // some browsers load them only when first asked
