// The two piles of finish cards, as they are turned over.

import { h } from "../core/dom.js";
import { colour, gain, t, term } from "../core/language.js";
import { usesCoins } from "../core/live.js";
import { symbol } from "../widgets/art/symbols.js";
import { figure } from "../widgets/explain.js";
import { badge, token } from "../widgets/pieces.js";
import { cardOutcome } from "../widgets/podium.js";

/** @import { GameView } from "../core/api.js" */
/**
 * @typedef {object} Cards
 * @property {(index: number) => unknown} [correct] asks for a paper card's colour again
 * @property {boolean} [nameless] where a player's mark must do
 */

/** @param {GameView} game @param {number} index @param {Cards} cards */
function finishCard(game, index, { correct, nameless }) {
  const card = game.cards[index];
  const { player, camel, change } = card;
  const owner = [token(player), !nameless && h("span.who", player)];
  if (!camel) {
    const isNext = index === game.cards.findIndex((one) => !one.camel);
    return h(".card.down", { key: `down-${index}`, class: isNext && "next" }, owner);
  }
  const onclick = correct && !card.by_computer ? () => correct(index) : null;
  const face = h("span.row.tight", { role: "img", "aria-label": colour(camel) }, symbol(camel));
  return h(
    `${onclick ? "button" : "div"}.card.${camel}`,
    { key: `up-${index}`, onclick },
    h("span.row.tight", token(player), face),
    owner[1],
    change !== undefined && figure("b", cardOutcome(card, usesCoins(game)), gain(change)),
  );
}

/** @param {GameView} game @param {Cards} shown */
export function bothPiles(game, shown) {
  return Object.entries(game.piles).map(([pile, camel]) => {
    const cards = game.cards.map(
      (card, index) => card.pile === pile && finishCard(game, index, shown),
    );
    return h(
      ".pile",
      h("h2", term("pile_title", pile), badge(camel)),
      cards.some(Boolean) ? h(".cards", cards) : h("p.faint", t("cards.none")),
    );
  });
}

/** @param {GameView} game @param {Cards} [shown] */
export const pilesPanel = (game, shown = {}) =>
  h(
    "section.panel.piles",
    { "aria-label": t("cards.title"), tabindex: 0, "data-fit": true },
    bothPiles(game, shown),
  );
