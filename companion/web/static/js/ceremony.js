// The end of the race: the last move and the camels' places, then each card, then what comes next.

import { h } from "./dom.js";
import { capital, t } from "./language.js";
import { game as liveGame, onPhone, onTelevision, state } from "./live.js";
import { lastMove, placings } from "./news.js";
import { payoutsButton } from "./payouts.js";
import { isComputer } from "./pieces.js";
import { bothPiles, cardOutcome, colours } from "./piles.js";
import { provisional } from "./players.js";
import { attempt, send } from "./requests.js";
import { openSheet } from "./sheet.js";

/** @import { GameView } from "./api.js" */

/** @param {GameView} game */
function finish(game) {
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
function latestCard(game) {
  const card = game.cards.filter((one) => "amount" in one).pop();
  const kind = card?.change ? (card.change > 0 ? "gain" : "loss") : "even";
  return (
    card && h(`p.outcome.${kind}`, { key: game.cards.indexOf(card) }, capital(cardOutcome(card)))
  );
}

/** Cards that the table knows turn by themselves, once someone has said so. */
function turningOver() {
  const running = state().ceremony?.running;
  const onclick = () => send("/api/ceremony", { at_once: running });
  const button = running
    ? h("button", { onclick }, t("finale.skip"))
    : h("button.primary.big", { onclick }, t("finale.turn"));
  const words = h("p.move", t(running ? "finale.turning" : "finale.ready"));
  return h(".stack.reveal", words, !onPhone && !onTelevision && button);
}

/** @param {GameView} game */
function question({ next_card: next, cards, options }) {
  if (!next) return turningOver();
  const { player, pile } = cards[next.index];
  if (isComputer(player, options) && state().ceremony?.running) return turningOver();
  return h(
    ".stack.reveal",
    next.first_of_pile && h("p.faint", t("finale.turn_pile", { pile })),
    h("p.move", t("finale.which", { player, pile })),
    !onPhone && !onTelevision && colours(next.colours, next.index),
  );
}

/** @param {GameView} game */
function afterwards(game) {
  const content = () => (liveGame().over ? bothPiles(liveGame()) : null);
  const openCards = () => openSheet(t("cards.title"), content, { wide: true, ofTurn: true });
  const rematch = () => attempt("/api/setup/rematch", {});
  return h(
    ".afterwards",
    provisional(game),
    payoutsButton(game),
    game.cards.length > 0 && h("button", { onclick: openCards }, t("cards.title")),
    !onPhone && [
      h("a.button", { href: `#game/${state().game_id}` }, t("finale.review")),
      h("button.primary", { onclick: rematch }, t("finale.rematch")),
    ],
  );
}

/** @param {GameView} game */
export function finale(game) {
  const card = !game.scored && latestCard(game);
  return h(
    "section.panel.stage",
    { "aria-label": t("finale.title") },
    h(
      ".now",
      { "aria-live": "polite", tabindex: 0, "data-fit": true },
      !(card && onTelevision) && finish(game),
      card,
      !game.scored && question(game),
    ),
    game.scored && !onTelevision && afterwards(game),
  );
}
