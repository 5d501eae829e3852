// The race caller. One device speaks; each new call cuts the last one short, so it never lags.

import { h } from "../dom.js";
import { t } from "../language.js";
import { live, onTelevision, state } from "../live.js";
import { prefer, preferences } from "../preferences.js";
import { ask } from "../requests.js";
import { tick } from "../sheet.js";
import { caption, clearCaptions } from "./captions.js";
import { cardLines, playLines, winnerLines } from "./lines.js";
import { LongShots } from "./long-shots.js";
import { hush, speak, unlockVoice } from "./voice.js";

/** @import { GameView, StateView } from "../api.js" */
/** @import { TableEvent } from "../happenings.js" */

const RELOAD = 3000; // ms that a reloading caller has to take its part back

const longShots = new LongShots();
/** @type {{state: StateView, shown: GameView | null} | null} */
let before = null;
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

/** @param {string[]} lines @param {{waits?: boolean}} [options] */
function call(lines, { waits } = {}) {
  if (!lines.length) return;
  if (!waits) silence();
  if (onTelevision) caption(lines);
  else speak(lines, () => caption(lines));
}

/** @param {boolean} on */
async function claim(on) {
  claiming = true;
  await ask("/api/caller", { device, on }).catch(() => null);
  claiming = false;
}

/** A device that has been ticked takes the part whenever it is free, as after a restart. */
function standBy() {
  if (onTelevision || !preferences.caller || claiming || !live.fresh || document.hidden) return;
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

/** @param {GameView | null} game */
const turned = (game) => game?.cards.filter((card) => "amount" in card) ?? [];

/** The cards are called as this screen turns them. @param {GameView | null} was @param {GameView} game */
function callCeremony(was, game) {
  const old = turned(was);
  const news = turned(game).filter((card, n) => card.camel !== old[n]?.camel);
  if (news.length) call(cardLines(news[news.length - 1]));
  const changed = !was?.scored || `${was.winners}` !== `${game.winners}`;
  if (game.scored && changed) call(winnerLines(game), { waits: true });
}

/**
 * Call it before each drawing.
 * @param {TableEvent[] | null} events null after a break
 * @param {GameView | null} shown the game, as far as the ceremony has got
 */
export function hear(events, shown) {
  const [was, now] = [before, state()];
  before = { state: now, shown };
  standBy();
  if (was?.state.caller === device && !isCaller()) silence();
  if (!events || was?.state.game_id !== now.game_id) silence();
  if (events?.some(({ type }) => type === "corrected")) longShots.forget();
  if (was && events && now.game && shown && !now.setup && (isCaller() || onTelevision)) {
    call(playLines(events, { before: was.state, now, game: now.game, longShots }));
    if (was.state.game_id === now.game_id) callCeremony(was.shown, shown);
  }
  longShots.note(now);
}

/** @param {boolean} on */
function choose(on) {
  prefer({ caller: on });
  justOpened = false;
  claim(on);
  silence();
  if (on) call([t("call.hello")]);
}

export function callerTick() {
  const elsewhere = !!state().caller && !isCaller() && !claiming;
  const words = [t("caller.choose"), elsewhere && h("small", t("caller.elsewhere"))];
  return tick(h("span", words), preferences.caller && !elsewhere, choose);
}

setInterval(standBy, 1000);
addEventListener("pagehide", standDown);
document.addEventListener("visibilitychange", () => document.hidden && standDown());
addEventListener("click", () => preferences.caller && unlockVoice(), { once: true });
