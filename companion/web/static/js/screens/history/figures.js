// What all the past games add up to: the leaderboard, and the test of the dice.

import { h } from "../../core/dom.js";
import { number, percent, pounds, say, t } from "../../core/language.js";
import { openEveryone } from "../../settings/names.js";
import { figure } from "../../widgets/explain.js";
import { badge, computerTag } from "../../widgets/pieces.js";
import { table } from "../../widgets/sheet.js";

/** @import { Fairness, Standing } from "../../core/api.js" */

/** @param {Standing} standing */
function standingRow({ name, wins, games, total, best, computer }) {
  const average = Math.round(total / games);
  const meaning = t("explain.leaderboard", { player: name, wins, games, average, best });
  const figures = [number(wins), number(games), pounds(average), pounds(best)];
  return [
    [name, " ", computerTag(computer)],
    ...figures.map((one) => figure("span", meaning, one)),
  ];
}

/** @param {Standing[]} rows @param {() => unknown} changed */
export function leaderboard(rows, changed) {
  const heads = ["players.one", "history.wins", "history.games", "history.average", "history.best"];
  const shown = table(
    heads.map((code) => t(code)),
    rows.map(standingRow),
  );
  return h(
    "section.panel.stack",
    h(
      ".row.apart",
      h("h2", t("history.leaderboard")),
      h("button", { onclick: () => openEveryone(changed) }, t("people.names")),
    ),
    rows.length ? h(".scroll", { tabindex: 0 }, shown) : h("p.faint", t("history.no_games")),
  );
}

/** @param {Fairness} row */
const dieRow = ({ die, edition, counts, chance, message }) => [
  badge(die),
  edition,
  figure("span", t("explain.counts"), counts.join(" · ")),
  figure("span", t("explain.by_chance"), percent(chance)),
  h("small.wraps", say(message)),
];

/** @param {Fairness[]} rows */
export function fairness(rows) {
  const heads = [
    t("history.die"),
    t("start.edition"),
    "1 · 2 · 3",
    t("history.by_chance"),
    t("history.verdict"),
  ];
  const shown = table(heads, rows.map(dieRow));
  return h(
    "section.panel.stack",
    h("h2", t("history.fair")),
    rows.length ? h(".scroll.stack", { tabindex: 0 }, shown) : h("p.faint", t("history.no_rolls")),
  );
}
