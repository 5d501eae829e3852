// Speech, through the browser's own voices. Where there is none, the words become a caption.

import { language } from "../core/language.js";

// Apple lists its joke voices, such as Bubbles and Zarvox, among the real ones.
const NOVELTIES = /eloquence|speech\.synthesis\.voice/;
const AFTER_CANCEL = 200; // ms; before Safari 27, cancelling can also drop the line that follows
const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

/** Browsers drop the events of an utterance that nothing refers to. @type {SpeechSynthesisUtterance[]} */
let saying = [];
let [wasTapped, wasRefused, silentUntil] = [false, false, 0];

/** Before its first tap, a page's speech is dropped, and on an iPad with no error. */
export const waitsForATap = () => wasRefused && !wasTapped;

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
  if (wasSaying && synthesis?.speaking) silentUntil = performance.now() + AFTER_CANCEL;
  if (wasSaying) synthesis?.cancel();
}

/**
 * Says these lines after whatever is being said.
 * @param {string[]} lines
 * @param {() => unknown} unheard is called if they cannot be spoken
 */
export function speak(lines, unheard) {
  const voice = bestVoice();
  wasRefused = !!voice;
  if (!synthesis || !voice || !wasTapped) return void unheard();
  const wait = silentUntil - performance.now();
  let failed = false;
  for (const line of lines) {
    const utterance = new SpeechSynthesisUtterance(line);
    Object.assign(utterance, { voice, lang: voice.lang, rate: 1.05 });
    utterance.onerror = () => {
      if (!failed && saying.includes(utterance)) unheard();
      failed = true;
    };
    saying.push(utterance);
    const begin = () => saying.includes(utterance) && synthesis.speak(utterance);
    if (wait > 0) setTimeout(begin, wait);
    else begin();
  }
}

/** iPads let a page speak only after it has done so once in answer to a tap. @param {boolean} isCaller */
export function unlockVoice(isCaller) {
  if (!wasTapped && isCaller) synthesis?.speak(new SpeechSynthesisUtterance(""));
  wasTapped = true;
}

synthesis?.getVoices(); // some browsers load them only when first asked
