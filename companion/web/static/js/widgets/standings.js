// Who has won how often, beside what chance would have given them.

import { h } from "../core/dom.js";
import { number, pounds, t } from "../core/language.js";
import { figure } from "./explain.js";
import { computerTag } from "./pieces.js";
import { table } from "./sheet.js";

/** @import { Standing } from "../core/api.js" */

/**
 * @param {Standing[]} rows
 * @param {{brief?: boolean, choose?: (name: string) => unknown}} [shown]
 */
export function standingsTable(rows, { brief = false, choose } = {}) {
  /** @param {Standing} standing */
  function row({ name, wins, by_chance: byChance, games, total, best, computer }) {
    const average = Math.round(total / games);
    const meaning = t("explain.leaderboard", { player: name, wins, games, average, best });
    const who = [h("b.who", name), computerTag(computer)];
    const expected = number(byChance, 1);
    return [
      choose ? h("button.plain", { onclick: () => choose(name) }, who) : h("span.row.tight", who),
      figure("b", meaning, { class: wins > byChance && "gain" }, number(wins)),
      figure("span", t("explain.par", { wins: expected }), expected),
      ...[number(games), ...(brief ? [] : [pounds(average), pounds(best)])].map((one) =>
        figure("span", meaning, one),
      ),
    ];
  }
  const heads = ["players.one", "history.wins", "history.by_chance", "history.games"];
  const all = [...heads, ...(brief ? [] : ["history.average", "history.best"])];
  return h(
    ".standings",
    table(
      all.map((code) => t(code)),
      rows.map(row),
    ),
  );
}
