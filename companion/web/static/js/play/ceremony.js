// The end of the race: the last move and the camels' places, then each card, then what comes next.

import { h } from "../core/dom.js";
import { capital, t } from "../core/language.js";
import { game, state, usesCoins } from "../core/live.js";
import { bySource, cardOutcome } from "../widgets/podium.js";
import { openSheet } from "../widgets/sheet.js";
import { lastMove, placings } from "./news.js";
import { payoutsButton } from "./payouts.js";
import { bothPiles } from "./piles.js";

/** @import { GameView, NextCard } from "../core/api.js" */
/** @import { Cards } from "./piles.js" */

/** @param {GameView} game */
export function raceResult(game) {
  const { ranking, leg } = game;
  return h(
    ".news.finish",
    { key: "finish" },
    lastMove(game),
    h("h2", t("finale.places", { leg })),
    placings(ranking, [0, 1, ranking.length - 1]),
  );
}

/** @param {GameView} game */
export function latestCard(game) {
  const card = game.cards.filter((one) => "amount" in one).pop();
  const kind = card?.change ? (card.change > 0 ? "gain" : "loss") : "even";
  return (
    card &&
    h(
      `p.outcome.${kind}`,
      { key: game.cards.indexOf(card) },
      capital(cardOutcome(card, usesCoins(game))),
    )
  );
}

/**
 * @param {GameView} game
 * @param {{turn: () => unknown, name: (next: NextCard) => unknown}} [buttons] that turn the cards
 *   which the table knows, and that name the colour of one on paper
 */
export function nextCard({ next_card: next, cards }, buttons) {
  const running = state().ceremony?.running;
  if (!next || (running && cards[next.index].by_computer)) {
    const words = h("p.move", t(running ? "finale.turning" : "finale.ready"));
    return h(".stack.reveal", words, buttons?.turn());
  }
  const { player, pile } = cards[next.index];
  return h(
    ".stack.reveal",
    next.first_of_pile && h("p.faint", t("finale.turn_pile", { pile })),
    h("p.move", t("finale.which", { player, pile })),
    buttons?.name(next),
  );
}

/** @param {GameView} game @param {Cards} [shown] */
export function cardsButton({ cards }, shown = {}) {
  const content = () => (game().over ? bothPiles(game(), shown) : null);
  const onclick = () => openSheet(t("cards.title"), content, { wide: true, ofTurn: true });
  return cards.length > 0 && h("button", { onclick }, t("cards.title"));
}

/** @param {GameView} game */
export function sumsButton({ standings }) {
  const content = () => [bySource(game().standings, state().looks), payoutsButton(game())];
  const onclick = () => openSheet(t("finale.sums"), content, { wide: true, ofTurn: true });
  return standings.length > 0 && h("button", { onclick }, t("finale.sums"));
}

/** @param {string} review what the link to the review says */
export const linksBack = (review) => [
  h("a.button", { href: `#game/${state().game_id}` }, review),
  h("a.button", { href: "#history" }, t("history.standings")),
];

/** @param {unknown[]} said @param {unknown} [afterwards] what there is to do once it is scored */
export const finalePanel = (said, afterwards) =>
  h(
    "section.panel.stage",
    { "aria-label": t("finale.title") },
    h(".now", { "aria-live": "polite", tabindex: 0, "data-fit": true }, ...said),
    afterwards && h(".afterwards", afterwards),
  );
