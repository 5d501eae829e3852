// What the past games add up to: the standings, the records, and the test of the dice.

import { h } from "../../core/dom.js";
import { dated, percent, say, t } from "../../core/language.js";
import { pick } from "../../widgets/sheet.js";
import { standingsTable } from "../../widgets/standings.js";

/** @import { Best, Fairness, Games } from "../../core/api.js" */

/**
 * @param {Games} found
 * @param {{isAllTime: boolean}} chosen
 * @param {{choose: (name: string) => unknown, names: unknown}} tools
 */
export function standingsPanel({ leaderboard, evening }, chosen, { choose, names }) {
  const rows = chosen.isAllTime || !evening ? leaderboard : evening.leaderboard;
  const lately = evening && (evening.is_tonight ? t("history.tonight") : dated(evening.started));
  const periods = [
    [false, lately],
    [true, t("history.all_time")],
  ];
  /** @param {boolean} isAllTime */
  const show = (isAllTime) => Object.assign(chosen, { isAllTime });
  return h(
    "section.panel.stack",
    evening
      ? pick(t("history.standings"), periods, chosen.isAllTime, show)
      : h("h2", t("history.standings")),
    rows.length
      ? h(".scroll", { tabindex: 0 }, standingsTable(rows, { choose }))
      : h("p.faint", t("history.no_games")),
    h(".row.apart", h("p.faint", rows.length > 0 && t("history.tap_a_name")), names),
  );
}

/** @param {Best[]} records */
export const recordsPanel = (records) =>
  records.length > 0 &&
  h(
    "section.panel.stack.records",
    h("h2", t("history.records")),
    h(
      "ol.log",
      records.map(({ game, message }) => h("li", h("a", { href: `#game/${game}` }, say(message)))),
    ),
  );

/** Nothing, until a die has been rolled often enough to tell. @param {Fairness[]} rows */
export function fairnessPanel(rows) {
  const tested = rows.filter(({ message }) => message.code !== "fairness.too_few");
  const uneven = tested.filter(({ message }) => message.code === "fairness.uneven");
  const count = tested.flatMap(({ counts }) => counts).reduce((one, other) => one + other, 0);
  /** @param {Fairness} row */
  const accused = ({ die, edition, counts: [ones, twos, threes], chance }) =>
    h(
      "p.trouble",
      t("history.uneven", { die, edition, ones, twos, threes, chance: percent(chance, 1) }),
    );
  const said = uneven.length ? uneven.map(accused) : h("p", t("history.all_fair", { count }));
  return tested.length > 0 && h("section.panel.stack.fairness", h("h2", t("history.fair")), said);
}
