// Being the race caller, a part that one device has at a time.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { live, state } from "../core/live.js";
import { prefer, preferences } from "../core/preferences.js";
import { post } from "../core/requests.js";
import { tick } from "../widgets/sheet.js";
import { caption, clearCaptions } from "./captions.js";
import { commentary } from "./commentary.js";
import { hush, speak, unlockVoice } from "./voice.js";

/** @import { TableEvent } from "../core/new-events.js" */

const RELOAD = 3000; // ms that a reloading caller has to take its part back

let claiming = false;
/** Since when nobody has been the caller. A page that has just opened need not wait. */
let vacantSince = 0;
let justOpened = true;

const device = `${preferences.device}-${Math.random().toString(36).slice(2, 8)}`; // of this tab
const isCaller = () => live.state?.caller === device;

function silence() {
  hush();
  clearCaptions();
}

/** @param {string[]} lines */
const say = (lines) => speak(lines, () => caption(lines));

/** @param {boolean} on */
async function claim(on) {
  claiming = true;
  await post("/api/caller", { device, on }).catch(() => null);
  claiming = false;
}

/** A device that has been ticked takes the part whenever it is free, as after a restart. */
function standBy() {
  if (!preferences.caller || claiming || !live.fresh || document.hidden) return;
  const { caller } = state();
  const isOurs = justOpened && (!caller || caller.startsWith(`${preferences.device}-`));
  justOpened = false;
  if (caller) vacantSince = Date.now();
  if (isOurs || Date.now() - vacantSince > RELOAD) claim(true);
}

/** A hidden page hears nothing, so it hands the part on. */
function standDown() {
  justOpened = true;
  if (isCaller()) navigator.sendBeacon("/api/caller", JSON.stringify({ device, on: false }));
}

/** @param {boolean} on */
function choose(on) {
  prefer({ caller: on });
  justOpened = false;
  claim(on);
  silence();
  if (on) say([t("call.hello")]);
}

export function callerTick() {
  const elsewhere = !!state().caller && !isCaller() && !claiming;
  const words = [t("caller.choose"), elsewhere && h("small", t("caller.elsewhere"))];
  return tick(h("span", words), preferences.caller && !elsewhere, choose);
}

/** @returns {(events: TableEvent[] | null) => void} to be called after each drawing */
export function startCaller() {
  const comment = commentary({ say, silence });
  let wasCaller = false;
  setInterval(standBy, 1000);
  addEventListener("pagehide", standDown);
  document.addEventListener("visibilitychange", () => document.hidden && standDown());
  for (const tap of ["click", "keyup"])
    addEventListener(tap, () => unlockVoice(preferences.caller));
  return (events) => {
    standBy();
    if (wasCaller && !isCaller()) silence();
    wasCaller = isCaller();
    comment(events, wasCaller);
  };
}
