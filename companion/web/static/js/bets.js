// The table's panel of things to do on a turn, with two chances beside each camel.

import { h } from "./dom.js";
import { hintLine } from "./hints.js";
import { t } from "./language.js";
import { game, state } from "./live.js";
import { otherMoves, ticketButton } from "./moves.js";
import { chanceBars, chanceHeads, oddsButton } from "./odds.js";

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
