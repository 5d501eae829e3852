// What every screen of the game leads with: whose turn it is, and the track.

import { captions } from "./caller/captions.js";
import { h } from "./dom.js";
import { figure } from "./explain.js";
import { listed, rich, t } from "./language.js";
import { hasNoTable, state } from "./live.js";
import { seatClass, token } from "./pieces.js";
import { track } from "./track.js";
import { actor } from "./turn.js";

/** @import { GameView } from "./api.js" */

/** @param {string} code @param {Record<string, unknown>} params one of them is a `.who`, which may be cut short */
const banner = (code, params) =>
  rich(code, params).map((part) => (part.isNode ? part : part && h("span.words", part)));

/** @param {GameView} game one that has been scored */
export function winnersWords({ winners, money }) {
  const params = { count: winners.length, amount: money[winners[0]] };
  return banner("finale.winner", { ...params, players: h("span.who", listed(winners)) });
}

/** @param {GameView} game */
export const winnersHeadline = (game) =>
  h("h1.turn.won", { class: game.winners.length > 1 && "shared" }, winnersWords(game));

/** @param {GameView} game */
function inTurn({ settlement }) {
  const { computer_is: is, offers } = state();
  if (!is || is === "held" || offers.length) return "turn.theirs";
  if (is === "rolling") return hasNoTable() ? "turn.theirs" : "turn.shake";
  return settlement ? "turn.theirs" : "turn.thinking";
}

/** In the colour of the player to act. @param {GameView} game */
export function headline(game) {
  const name = !game.over && actor()?.name;
  if (!name) return h("h1.turn", h("span.words", t(game.over ? "turn.over" : "turn.roll")));
  const own = state().seat?.name === name;
  const theirs = name === game.turn ? inTurn(game) : "turn.out_of_turn";
  const code = own ? "turn.yours" : theirs;
  const words = banner(code, { player: h("span.who", name) });
  return h(`h1.turn.${seatClass(name)}`, { class: own && "yours" }, token(name), words);
}

/** With the leg in its sky, and any caption on the side where the camels stand lower. @param {GameView} game */
export function liveTrack(game) {
  const heights = Object.entries(game.stacks).map(([space, stack]) => [
    Number(space),
    stack.length,
  ]);
  const [[space]] = heights.sort((one, other) => other[1] - one[1]);
  const leg = figure("span.leg", t("explain.leg"), t("table.leg", { leg: game.leg }));
  const sky = h(".sky", { class: space > 8 && "mirrored" }, leg, captions());
  return track(game.edition, game, { sky });
}
