// Every action of the game, with what is flagged for repair.

import { h } from "./dom.js";
import { say, t } from "./language.js";
import { preview } from "./preview.js";
import { openSheet } from "./sheet.js";
import { addTurn, changeAction, changePlayer, fetchLog, isTurn, picture } from "./turns.js";

/** @import { LogEntry } from "./api.js" */

/**
 * @param {LogEntry} entry
 * @param {number} version
 */
function row(entry, version) {
  const { index, problem_message: problem, short_leg, leg, to_repair, turn } = entry;
  const words = say(entry.message);
  /** @param {"delete" | "reflow"} op */
  const propose = (op) => () => preview({ edit: () => ({ op, index, version }), back: openLog });
  /**
   * @param {string} verb
   * @param {() => unknown} onclick
   */
  const button = (verb, onclick) =>
    h("button", { onclick, "aria-label": `${verb}: ${words}` }, verb);
  return [
    h(
      "li.row",
      { class: problem && to_repair && "flagged" },
      h("span.tag", t("table.leg", { leg })),
      h("span.grow", words, problem && h("small", t("repair.no_effect", { problem }))),
      picture(entry),
      isTurn(entry) && turn && button(t("repair.who"), () => changePlayer(entry, version, openLog)),
      isTurn(entry) && button(t("repair.edit"), () => changeAction(entry, version, openLog)),
      button(t("repair.add_before"), () => addTurn(entry, version, openLog)),
      button(t("page.delete"), propose("delete")),
    ),
    short_leg &&
      to_repair &&
      h(
        "li.row.flagged",
        h("span.grow", t("repair.ended_short", { leg: short_leg })),
        h("button", { onclick: () => addTurn(entry, version, openLog, true) }, t("repair.add_die")),
        h("button", { onclick: propose("reflow") }, t("repair.not_ended")),
      ),
  ];
}

export async function openLog() {
  const found = await fetchLog();
  if (!found) return;
  const rows = found.log.map((entry) => row(entry, found.version)).reverse();
  const content = () => (rows.length ? h("ol.log", rows) : h("p", t("repair.nothing_yet")));
  openSheet(t("repair.every_turn"), content, { wide: true });
  document.querySelector(".log .flagged")?.scrollIntoView(false);
}
