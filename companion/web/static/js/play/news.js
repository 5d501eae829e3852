// What has just happened, and what to do with the real pieces.

import { h } from "../core/dom.js";
import { capital, colour, say, t, term } from "../core/language.js";
import { hasNoTable, state } from "../core/live.js";
import { badge, dieFace, faceName, token } from "../widgets/pieces.js";
import { chores } from "./computers.js";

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

/**
 * @param {GameView} game
 * @param {{prompt?: unknown, room?: number}} layout what comes first, and the lines left for chores
 */
export function news(game, { prompt, room }) {
  const { settlement, players } = game;
  const first = t(players.length ? "stage.opening" : "stage.race_opening");
  const atATable = !hasNoTable();
  const welcome = atATable
    ? h("p.move", first)
    : h("p.welcome", t("stage.welcome", { player: game.turn }));
  const opening = !state().computer_is && welcome;
  return h(
    ".news",
    { key: "news" },
    prompt,
    atATable && game.chores.length ? chores(game, room) : (lastMove(game) ?? opening),
    settlement &&
      h(
        ".settled",
        h("h2", t("stage.settled", { leg: settlement.leg })),
        placings(settlement.ranking, [0, 1]),
        atATable && h("p.put-back", say(settlement.put_back_message)),
      ),
    atATable && state().tidying && !settlement && h("p.trouble", t("stage.tidying")),
  );
}
