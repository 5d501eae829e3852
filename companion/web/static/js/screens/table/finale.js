// The table's part in the ceremony: it turns the cards, and starts the next game.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { game, state } from "../../core/live.js";
import { send, sendAsSeen } from "../../core/requests.js";
import { cardsButton, finalePanel, latestCard, nextCard, raceResult } from "../../play/ceremony.js";
import { payoutsButton } from "../../play/payouts.js";
import { provisional } from "../../play/players.js";
import { dieButton } from "../../widgets/pieces.js";
import { closeSheet, openSheet } from "../../widgets/sheet.js";

/** @import { GameView, NextCard } from "../../core/api.js" */
/** @import { Repairs } from "../../repair/repairs.js" */

/** Buttons that say what a card is. @param {string[]} names @param {number} index */
function colours(names, index) {
  /** @param {string} name */
  const button = (name) => {
    const onclick = () => {
      closeSheet();
      sendAsSeen("/api/reveal", { card: index, camel: name });
    };
    return dieButton(name, { onclick, "aria-label": t("cards.is", { camel: name }) });
  };
  return h(".dice", names.map(button));
}

/** @param {number} index */
export function correctCard(index) {
  const { cards, edition } = game();
  const { player, pile } = cards[index];
  const content = () => colours(edition.racers, index);
  openSheet(t("cards.whose", { player, pile }), content, { ofTurn: true });
}

const BUTTONS = {
  /** Cards that the table knows turn by themselves, once someone has said so. */
  turn() {
    const running = state().ceremony?.running;
    const onclick = () => send("/api/ceremony", { at_once: running });
    return running
      ? h("button", { onclick }, t("finale.skip"))
      : h("button.primary.big", { onclick }, t("finale.turn"));
  },
  name: (/** @type {NextCard} */ next) => colours(next.colours, next.index),
};

/** @param {GameView} game @param {Repairs} repairs */
export function tableFinale(game, repairs) {
  if (!game.scored)
    return finalePanel([raceResult(game), latestCard(game), nextCard(game, BUTTONS)]);
  return finalePanel(
    [raceResult(game)],
    [
      provisional(game, repairs.showLog),
      payoutsButton(game),
      cardsButton(game, { correct: correctCard }),
      h("a.button", { href: `#game/${state().game_id}` }, t("finale.review")),
      h("button.primary", { onclick: () => send("/api/setup/rematch", {}) }, t("finale.rematch")),
    ],
  );
}
