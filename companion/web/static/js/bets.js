// The table's panel of things to do on a turn, with two chances beside each camel.

import { h } from "./dom.js";
import { rich, t } from "./language.js";
import { game, state } from "./live.js";
import { otherMoves, ticketButton } from "./moves.js";
import { chanceBars, chanceHeads, oddsButton } from "./odds.js";
import { hints } from "./turn.js";

/** The best move, if this screen may show it. */
export function hintLine() {
  const found = hints();
  const params = { deed: found?.moves[0].message, player: h("span.who", found?.player) };
  return found && h("p.hint", rich("hint.best", params));
}

export function bets() {
  const { odds } = state();
  const { edition, players } = game();
  const title = t(players.length ? "table.tickets" : "table.camels");
  /** @param {string} name */
  const row = (name) =>
    h(".camel-row", ticketButton(name), odds && chanceBars(name, odds, "button"));
  return h(
    "section.panel.bets",
    { "aria-label": title, class: odds && "with-odds", "data-fit": true },
    h(".camel-row.heads", odds ? [oddsButton(), chanceHeads(odds)] : h("h2", title)),
    edition.racers.map(row),
    otherMoves(),
    hintLine(),
  );
}
