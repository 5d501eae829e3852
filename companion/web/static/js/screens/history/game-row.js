// A stored game as a line of a list.

import { h } from "../../core/dom.js";
import { capital, dated, listed, t } from "../../core/language.js";
import { verdict } from "../../widgets/podium.js";

/** @import { Summary } from "../../core/api.js" */

/** @param {Summary} game */
function outcome({ winners, money, finished, provisional, camel, legs }) {
  if (finished)
    return winners.length
      ? verdict({ winners, money })
      : capital(t("finale.camel_wins", { camel }));
  if (!camel) return t("history.unfinished", { leg: legs });
  return t(provisional ? "history.needs_repair" : "history.cards_down");
}

/** @param {Summary} game */
export const whoPlayed = ({ players }) => listed(players) || t("start.race_only");

/** @param {Summary} game */
const howLong = ({ seconds }) =>
  seconds < 60 ? [] : [t("history.minutes", { count: Math.round(seconds / 60) })];

/** @param {Summary} game @param {string[]} more */
export const gameInBrief = (game, ...more) => [
  h("b", outcome(game)),
  h(
    "small",
    h("time", dated(game.started)),
    ["", ...howLong(game), whoPlayed(game), ...more].join(" · "),
  ),
];
