// What every screen of the game leads with: whose turn it is, and the track.

import { h } from "../core/dom.js";
import { capital, listed, rich, t } from "../core/language.js";
import { hasNoTable, state } from "../core/live.js";
import { symbol } from "../widgets/art/symbols.js";
import { figure } from "../widgets/explain.js";
import { houseRulesInWords, seatClass, token } from "../widgets/pieces.js";
import { track } from "../widgets/track.js";

/** @import { GameView } from "../core/api.js" */

/** @param {string} code @param {Record<string, unknown>} params one of them is a `.who`, which may be cut short */
const banner = (code, params) =>
  rich(code, params).map((part) => (part.isNode ? part : part && h("span.words", part)));

/** @param {GameView} game one that has been scored */
export function winnersWords({ winners, money }) {
  const params = { count: winners.length, amount: money[winners[0]] };
  return banner("finale.winner", { ...params, players: h("span.who", listed(winners)) });
}

/** @param {GameView} game one that has been scored */
function winnersHeadline(game) {
  const words = game.winners.length
    ? winnersWords(game)
    : h("span.words", capital(t("finale.camel_wins", { camel: game.ranking[0] })));
  const fit = game.winners.length ? "names" : true;
  return h("h1.turn.won", { "data-fit": fit }, symbol("crown"), words);
}

/** @param {GameView} game */
function inTurn({ settlement }) {
  const { computer_is: is, offers } = state();
  if (!is || is === "held" || offers.length) return "turn.theirs";
  if (is === "rolling") return hasNoTable() ? "turn.theirs" : "turn.shake";
  return settlement ? "turn.theirs" : "turn.thinking";
}

/** @param {GameView} game @param {string | null} acting the player in whose colour it is */
export function headline(game, acting) {
  if (game.scored) return winnersHeadline(game);
  const name = !game.over && acting;
  if (!name) return h("h1.turn", h("span.words", t(game.over ? "turn.over" : "turn.roll")));
  const own = state().seat?.name === name && !state().computer_is;
  const theirs = name === game.turn ? inTurn(game) : "turn.out_of_turn";
  const code = own ? "turn.yours" : theirs;
  const words = banner(code, { player: h("span.who", name) });
  return h(
    `h1.turn.${seatClass(name)}`,
    { class: own && "yours", "data-fit": "names" },
    token(name),
    words,
  );
}

/** @param {GameView} game */
const houseRulesSign = ({ house_rules: rules }) =>
  rules.length > 0 && figure("span.leg.house", houseRulesInWords(rules), t("start.house_rules"));

/** @param {GameView} game */
const wonSign = ({ ranking: [camel] }) =>
  h(`span.leg.first.${camel}`, capital(t("finale.camel_wins", { camel })));

const demoSign = () =>
  state().health.camera.kind === "demo" &&
  figure("span.leg.demo", t("explain.demo"), t("table.demo"));

/**
 * With the leg in its sky. A caption takes room of its own there, so that it covers no camel.
 * @param {GameView} game
 * @param {unknown} caption
 */
export function liveTrack(game, caption) {
  const leg = figure("span.leg", t("explain.leg"), t("table.leg", { leg: game.leg }));
  const signs = h(".signs", leg, game.over ? wonSign(game) : houseRulesSign(game), demoSign());
  const sky = h(".sky", { class: caption && "speaking" }, signs, caption);
  return track(game.edition, game, { sky, crowned: game.over ? game.ranking[0] : null });
}
