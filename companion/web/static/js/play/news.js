// What has just happened, and what to do with the real pieces.

import { h } from "../core/dom.js";
import { capital, colour, say, sentence, t, term } from "../core/language.js";
import { hasNoTable, keepsScore, state } from "../core/live.js";
import { badge, dieFace, faceName, token } from "../widgets/pieces.js";
import { chores } from "./computers.js";
import { stakeLine } from "./stakes.js";

/** @import { GameView } from "../core/api.js" */

/** @param {string[]} ranking @param {number[]} places */
export const placings = (ranking, places) =>
  h(
    "p.placings",
    places.map((n) => badge(ranking[n], `${term("place", n)} ${colour(ranking[n])}`)),
  );

/** @param {string | null} player */
export const rollerOf = (player) =>
  h("span.who", player ? t("offer.rolled_by", { player }) : t("offer.rolled"));

/** @param {GameView} game */
export function lastMove({ last, edition, actions }) {
  if (!last) return null;
  const { message, player, face, move_messages: moves } = last;
  const mayShow = player && message.code === "deed.by_player";
  return h(
    ".last",
    { key: actions, class: face && "rolled" },
    face ? dieFace(edition, face) : mayShow && token(player),
    face
      ? h("p.told", rollerOf(player), " ", h("strong", capital(faceName(face))))
      : h("p.move", say(message)),
    moves.map((move, n) => h(n ? "p.fee" : "p.move", capital(say(move)))),
  );
}

/** A phone's owner may not expect a card that was tapped for them to be a paper one. @param {GameView} game */
const paperReminder = ({ last }) =>
  last?.paper_card && state().seats.includes(`${last.player}`) && h("p.fee", t("stage.paper_card"));

/** @param {GameView} game @param {boolean} withOrders */
function settled({ settlement }, withOrders) {
  if (!settlement) return null;
  return h(
    ".settled",
    h("h2", t("stage.settled", { leg: settlement.leg })),
    placings(settlement.ranking, [0, 1]),
    withOrders && !settlement.tidied && h("p.put-back", say(settlement.put_back_message)),
  );
}

/** After an undo: what to take back on the real table. */
export function takingBack() {
  const orders = state().put_right_messages ?? [];
  const rows = orders.map((order) => h("li", sentence(order)));
  return rows.length > 0 && h("ol.chores.put-right", { class: rows.length > 3 && "many" }, rows);
}

/** @param {GameView} game @param {boolean} waiting whether it is someone else's turn */
function opening(game, waiting) {
  if (state().computer_is) return null;
  if (hasNoTable()) return h("p.welcome", t("stage.welcome", { player: game.turn }));
  if (waiting) return h("p.move", t("stage.waiting", { player: game.turn }));
  return h("p.move", t(keepsScore(game) ? "stage.opening" : "stage.race_opening"));
}

/**
 * @param {GameView} game
 * @param {{prompt?: unknown, room?: number, waiting?: boolean, withStake?: boolean}} layout what comes first, and the
 *   lines left for chores
 */
export function news(game, { prompt, room, waiting = false, withStake = true }) {
  const atATable = !hasNoTable();
  if (state().put_right_messages) {
    const told = game.last && lastMove({ ...game, last: { ...game.last, move_messages: [] } });
    return h(".news", { key: "mended" }, prompt, takingBack() || told || opening(game, waiting));
  }
  const hasChores = atATable && game.chores.length > 0;
  const due = atATable && game.due_messages.map((said) => h("p.fee", sentence(said)));
  return h(
    ".news",
    { key: "news" },
    prompt,
    hasChores && [due, settled(game, true), chores(game, room)],
    !hasChores && [
      lastMove(game) ?? opening(game, waiting),
      paperReminder(game),
      due,
      settled(game, atATable),
    ],
    withStake && !hasChores && stakeLine(game),
    atATable && state().tidying && !game.settlement && h("p.trouble", t("stage.tidying")),
  );
}
