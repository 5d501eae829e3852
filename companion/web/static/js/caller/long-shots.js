// The lowest chance that the table was shown for each camel, so that the caller can tell an upset.

/** @import { StateView } from "../core/api.js" */

const UPSET = 0.12; // a chance below this is worth a shout

export class LongShots {
  /** @type {Record<"leg" | "race", Record<string, number>>} */
  lowest = { leg: {}, race: {} };
  /** @type {{game: number | null, leg: number} | null} */
  during = null;

  /** Call it after the lines for this state have been made. @param {StateView} state */
  note({ game, game_id, odds }) {
    if (game?.options.odds !== "shown" || game_id !== this.during?.game) this.forget();
    if (game?.leg !== this.during?.leg) this.lowest.leg = {};
    this.during = game && { game: game_id, leg: game.leg };
    if (game?.options.odds !== "shown") return;
    for (const camel of game.edition.racers) {
      const { leg, race } = this.lowest;
      leg[camel] = Math.min(leg[camel] ?? 1, odds?.leg?.first[camel] || 1);
      race[camel] = Math.min(race[camel] ?? 1, odds?.race?.winner[camel] || 1);
    }
  }

  /** After a correction, what was shown was not true. */
  forget() {
    this.lowest = { leg: {}, race: {} };
  }

  /** @param {string} camel */
  leg = (camel) => (this.lowest.leg[camel] < UPSET ? this.lowest.leg[camel] : null);

  /** @param {string} camel */
  race = (camel) => (this.lowest.race[camel] < UPSET ? this.lowest.race[camel] : null);
}
