// The race caller. One device speaks; each new call cuts the last one short, so it never lags.

import { h } from "../dom.js";
import { t } from "../language.js";
import { live, onPhone, onTelevision, state } from "../live.js";
import { prefer, preferences } from "../preferences.js";
import { ask } from "../requests.js";
import { tick } from "../sheet.js";
import { caption, clearCaptions } from "./captions.js";
import { cardLines, playLines, winnerLines } from "./lines.js";
import { LongShots } from "./long-shots.js";
import { hush, speak, unlockVoice } from "./voice.js";

/** @import { GameView, StateView } from "../api.js" */
/** @import { TableEvent } from "../happenings.js" */

const longShots = new LongShots();
/** @type {{state: StateView, shown: GameView | null} | null} */
let before = null;
let claiming = false;

const device = () => `${preferences.device}-${onPhone ? "seat" : "table"}`;
const isCaller = () => !onTelevision && preferences.caller && live.state?.caller === device();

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
  await ask("/api/caller", { device: device(), on }).catch(() => null);
  claiming = false;
}

/** The server forgets the caller when it restarts, and another device may have taken over. */
function keepThePart() {
  if (onTelevision || !preferences.caller || claiming || !live.fresh || isCaller()) return;
  if (!state().caller) return void claim(true);
  prefer({ caller: false });
  silence();
}

/** @param {GameView | null} game */
const turned = (game) => game?.cards.filter((card) => "amount" in card) ?? [];

/** The cards are called as this screen turns them. @param {GameView | null} was @param {GameView} game */
function callCeremony(was, game) {
  const cards = turned(game);
  if (cards.length > turned(was).length) call(cardLines(cards[cards.length - 1]));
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
  keepThePart();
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
  claim(on);
  silence();
  if (on) call([t("call.hello")]);
}

export function callerTick() {
  const elsewhere = state().caller && !preferences.caller && state().caller !== device();
  const words = [t("caller.choose"), elsewhere && h("small", t("caller.elsewhere"))];
  return tick(h("span", words), preferences.caller, choose);
}

addEventListener("click", () => preferences.caller && unlockVoice(), { once: true });
