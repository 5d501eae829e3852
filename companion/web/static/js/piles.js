// The two piles of finish cards, as they are turned over.

import { symbol } from "./art/symbols.js";
import { h } from "./dom.js";
import { figure } from "./explain.js";
import { colour, gain, t, term } from "./language.js";
import { onPhone, onTelevision } from "./live.js";
import { badge, dieButton, isComputer, token } from "./pieces.js";
import { send } from "./requests.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @import { CardView, GameView, Reveal } from "./api.js" */

/** Buttons that say what a card is. @param {string[]} names @param {number} index */
export function colours(names, index) {
  /** @param {string} name */
  const button = (name) => {
    const onclick = () => {
      closeSheet();
      send("/api/reveal", { card: index, camel: /** @type {Reveal["camel"]} */ (name) });
    };
    return dieButton(name, { onclick, "aria-label": t("cards.is", { camel: name }) });
  };
  return h(".dice", names.map(button));
}

/** @param {CardView} card one that has been scored */
export function cardOutcome({ player, pile, camel, amount = 0, change = 0 }) {
  const code = amount > 0 ? "cards.right" : change ? "cards.wrong" : "cards.spared";
  return t(code, { player, pile, camel, amount: Math.abs(change) });
}

/** @param {GameView} game @param {CardView} card @param {number} index */
export function finishCard(game, card, index) {
  const { player, pile, camel, change } = card;
  const owner = [token(player), !onTelevision && h("span.who", player)];
  if (!camel) {
    const isNext = index === game.cards.findIndex((one) => !one.camel);
    return h(".card.down", { key: `down-${index}`, class: isNext && "next" }, owner);
  }
  const correct = () =>
    openSheet(t("cards.whose", { player, pile }), () => colours(game.edition.racers, index), {
      ofTurn: true,
    });
  const idle = onPhone || onTelevision || isComputer(player, game.options);
  const face = h("span.row.tight", { role: "img", "aria-label": colour(camel) }, symbol(camel));
  return h(
    `${idle ? "div" : "button"}.card.${camel}`,
    { key: `up-${index}`, onclick: idle ? null : correct },
    h("span.row.tight", token(player), face),
    owner[1],
    change !== undefined && figure("b", cardOutcome(card), gain(change)),
  );
}

/** @param {GameView} game */
export function bothPiles(game) {
  return Object.entries(game.piles).map(([pile, camel]) => {
    const cards = game.cards.map(
      (card, index) => card.pile === pile && finishCard(game, card, index),
    );
    return h(
      ".pile",
      h("h2", term("pile_title", pile), badge(camel)),
      cards.some(Boolean) ? h(".cards", cards) : h("p.faint", t("cards.none")),
    );
  });
}

/** @param {GameView} game */
export const piles = (game) =>
  h(
    "section.panel.piles",
    { "aria-label": t("cards.title"), tabindex: 0, "data-fit": true },
    bothPiles(game),
  );
