// The end of the game, a step at a time: cards that the server already knows are still turned one
// by one, and the podium waits for the last of them. A screen that comes late sees it all at once.

import { redraw } from "./dom.js";
import { live, state } from "./live.js";

/** @import { GameView } from "./api.js" */
/** @typedef {GameView & {turning?: boolean}} Shown */

// In ms. A caller needs longer, and first has every player's payout to call.
const SILENT = { first: 2500, eachPlayer: 0, between: 1300 };
const CALLED = { first: 8000, eachPlayer: 1500, between: 3200 };

/** @type {{game: number | null, steps: number, timer: number}} */
let pace = { game: null, steps: 0, timer: 0 };

/** @param {number | null} game @param {number} [steps] */
function restart(game, steps = 0) {
  clearTimeout(pace.timer);
  pace = { game, steps, timer: 0 };
}

export const skipToThePodium = () => {
  restart(null);
  redraw();
};

/** @param {GameView} game */
function scheduleStep(game) {
  const { first, eachPlayer, between } = state().caller ? CALLED : SILENT;
  const wait = pace.steps ? between : first + eachPlayer * game.players.length;
  pace.timer ||= setTimeout(() => {
    restart(pace.game, pace.steps + 1);
    redraw();
  }, wait);
}

/** The live game as far as this screen has shown it. @returns {Shown | null} */
export function shownGame() {
  const { game, game_id } = state();
  if (!game?.over || !live.fresh) restart(live.fresh ? game_id : null);
  if (!game?.over || pace.game !== game_id || !game.cards.length) return game;
  const known = game.cards.filter((card) => "amount" in card).length;
  if (game.options.cards === "paper" && pace.steps < known) restart(game_id, known);
  if (pace.steps > known || (pace.steps === known && !game.scored)) return game;
  scheduleStep(game);
  const money = { ...game.money };
  for (const card of game.cards.slice(pace.steps)) money[card.player] -= card.change ?? 0;
  const cards = game.cards.map((card, n) =>
    n < pace.steps ? card : { player: card.player, pile: card.pile },
  );
  return { ...game, money, cards, scored: false, turning: true };
}
