// The end of the game, a card at a time. The table sets the pace, so every screen keeps to it.

import { state } from "./live.js";

/** @import { GameView } from "./api.js" */
/** @typedef {GameView & {turning?: boolean}} Shown */

/** The live game as far as the ceremony has shown it. @returns {Shown | null} */
export function shownGame() {
  const { game, ceremony } = state();
  if (!game || !ceremony) return game;
  const known = game.cards.filter((card) => "amount" in card).length;
  if (ceremony.shown >= known && !game.scored) return game;
  const money = Object.assign(Object.create(null), game.money);
  for (const card of game.cards.slice(ceremony.shown)) money[card.player] -= card.change ?? 0;
  const cards = game.cards.map((card, n) =>
    n < ceremony.shown ? card : { player: card.player, pile: card.pile },
  );
  return { ...game, money, cards, scored: false, turning: true };
}
