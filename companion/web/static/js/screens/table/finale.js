// The table's part in the ceremony: it turns the cards, and starts the next game.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { game, state } from "../../core/live.js";
import { send, sendAsSeen } from "../../core/requests.js";
import { unlessEchoed } from "../../moves/echoes.js";
import {
  cardsButton,
  finalePanel,
  latestCard,
  linksBack,
  nextCard,
  raceResult,
  sumsButton,
} from "../../play/ceremony.js";
import { provisional } from "../../play/players.js";
import { shareButton } from "../../shows/sharing.js";
import { symbol } from "../../widgets/art/symbols.js";
import { dieButton } from "../../widgets/pieces.js";
import { closeSheet, openSheet } from "../../widgets/sheet.js";

/** @import { GameView, NextCard } from "../../core/api.js" */
/** @import { Repairs } from "../../repair/repairs.js" */
/** @import { LookingBack } from "../../shows/recap.js" */

/** Buttons that say what a card is. @param {string[]} names @param {(camel: string) => unknown} say */
function colours(names, say) {
  /** @param {string} camel */
  const button = (camel) =>
    dieButton(camel, { onclick: () => say(camel), "aria-label": t("cards.is", { camel }) });
  return h(".dice", names.map(button));
}

/** @param {number} card @param {string} camel */
function nameCard(card, camel) {
  closeSheet();
  return sendAsSeen("/api/reveal", { card, camel });
}

/** The next card's buttons are where the last one's were, on every device. @param {NextCard} next */
const askColour = ({ colours: names, index }) =>
  colours(names, (camel) => {
    const player = () => game().cards[index].player;
    unlessEchoed({ base: "/api", player }, { action: "name", camel }, () => nameCard(index, camel));
  });

/** @param {number} index */
export function correctCard(index) {
  const { cards, edition } = game();
  const { player, pile } = cards[index];
  const content = () => colours(edition.racers, (camel) => nameCard(index, camel));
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
  name: askColour,
};

const skipButton = () =>
  h("button.big.skip", { onclick: () => send("/api/show", {}) }, t("recap.skip"));

/** @param {LookingBack} back */
function recapButton(back) {
  const onclick = () => send("/api/show", { show: "recap" });
  const disabled = !back.recap() || !!back.playing();
  return h("button", { onclick, disabled }, symbol("play"), t("recap.title"));
}

/** @param {GameView} game @param {Repairs} repairs @param {LookingBack} back */
export function tableFinale(game, repairs, back) {
  if (!game.scored)
    return finalePanel([raceResult(game), latestCard(game), nextCard(game, BUTTONS)]);
  return finalePanel(
    [back.playing() ? skipButton() : raceResult(game)],
    [
      provisional(game, repairs.showLog),
      sumsButton(game),
      cardsButton(game, { correct: correctCard }),
      recapButton(back),
      shareButton(back.replay(), back.recap()),
      linksBack(t("finale.review")),
      h("button.primary", { onclick: () => send("/api/setup/rematch", {}) }, t("finale.rematch")),
    ],
  );
}
