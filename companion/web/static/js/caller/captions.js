// The caller's lines in writing, a few at a time, for a screen that has no voice.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/live.js";
import { waitsForATap } from "./voice.js";

const AT_ONCE = 4; // lines, besides the last
const SHOWN_FOR = { least: 2000, eachLetter: 55, last: 3000 }; // ms

/** The first few are on the screen. @type {string[]} */
let waiting = [];
let timer = 0;

/** In a race the last line says who is next, which cannot wait. */
function shown() {
  const last = waiting.length > AT_ONCE + 1 && state().phase !== "racing" ? [] : waiting.slice(-1);
  return [...waiting.slice(0, -1).slice(0, AT_ONCE), ...last].join(" ");
}

function turnThePage() {
  const { least, eachLetter, last } = SHOWN_FOR;
  const time = least + eachLetter * shown().length + (waiting.length > AT_ONCE + 1 ? 0 : last);
  clearTimeout(timer);
  timer = setTimeout(() => {
    waiting = waiting.length > AT_ONCE + 1 ? waiting.slice(AT_ONCE) : [];
    if (waiting.length) turnThePage();
    redraw();
  }, time);
}

/** After any that are still being shown. @param {string[]} lines */
export function caption(lines) {
  waiting = [...waiting, ...lines];
  turnThePage();
  queueMicrotask(redraw);
}

export function clearCaptions() {
  if (waiting.length) queueMicrotask(redraw);
  waiting = [];
  clearTimeout(timer);
}

// Screen readers have the same news from the stage.
export const captions = () =>
  waiting.length > 0 &&
  h(
    "p.caption",
    { key: shown(), "aria-hidden": true },
    shown(),
    waitsForATap() && h("em", " ", t("caller.tap_to_hear")),
  );
