// The table's panel of things to do on a turn, with two chances beside each camel.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { game, keepsScore, state } from "../../core/live.js";
import { otherMoves, ticketButton } from "../../moves/buttons.js";
import { hintLine } from "../../play/hints.js";
import { chanceBars, chanceHeads, oddsButton } from "../../play/odds.js";

/** @import { Controls } from "../../play/controls.js" */

/** @param {Controls} controls */
export function bets(controls) {
  const { odds } = state();
  const { edition } = game();
  const title = t(keepsScore(game()) ? "table.tickets" : "table.camels");
  /** @param {string} name */
  const row = (name) =>
    h(".camel-row", ticketButton(controls, name), odds && chanceBars(name, odds, "button"));
  return h(
    "section.panel.bets",
    { "aria-label": title, class: odds && "with-odds", "data-fit": true },
    h(".camel-row.heads", odds ? [oddsButton(controls), chanceHeads(odds)] : h("h2", title)),
    edition.racers.map(row),
    otherMoves(controls),
    hintLine(controls),
  );
}
