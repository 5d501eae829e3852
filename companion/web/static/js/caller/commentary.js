// Follows the table from one drawing to the next, and has each piece of news called.

import { shownGame, state } from "../core/live.js";
import { cardLines, playLines, winnerLines } from "./lines.js";
import { LongShots } from "./long-shots.js";

/** @import { GameView, StateView } from "../core/api.js" */
/** @import { TableEvent } from "../core/new-events.js" */
/**
 * @typedef {object} Mouth
 * @property {(lines: string[]) => unknown} say after whatever is being said
 * @property {() => unknown} silence
 */

/** @param {GameView | null} game */
const turned = (game) => game?.cards.filter((card) => "amount" in card) ?? [];

/** Each new call cuts the last one short, so it never lags. @param {Mouth} mouth */
export function commentary({ say, silence }) {
  const longShots = new LongShots();
  /** @type {{state: StateView, shown: GameView | null} | null} */
  let before = null;

  /** @param {string[]} lines */
  function call(lines) {
    if (!lines.length) return;
    silence();
    say(lines);
  }

  /** @param {GameView | null} was @param {GameView} game */
  function callCeremony(was, game) {
    const old = turned(was);
    const news = turned(game).filter((card, n) => card.camel !== old[n]?.camel);
    if (news.length) call(cardLines(news[news.length - 1], game));
    const changed = !was?.scored || `${was.winners}` !== `${game.winners}`;
    if (game.scored && changed && game.winners.length) say(winnerLines(game));
  }

  /** @param {TableEvent[] | null} events null after a break @param {boolean} aloud */
  return (events, aloud) => {
    const [was, now, shown] = [before, state(), shownGame()];
    before = { state: now, shown };
    if (!events || was?.state.game_id !== now.game_id) silence();
    if (events?.some(({ type }) => type === "corrected")) longShots.forget();
    if (aloud && was && events && now.game && shown && !now.setup) {
      call(playLines(events, { before: was.state, now, game: now.game, longShots }));
      if (was.state.game_id === now.game_id) callCeremony(was.shown, shown);
    }
    longShots.note(now);
  };
}
