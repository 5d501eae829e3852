// Every action of the game, with what is flagged for repair.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { openSheet } from "../widgets/sheet.js";
import {
  addTurn,
  changeAction,
  changePlayer,
  gapBefore,
  isTurn,
  loadTurns,
  proposeTurn,
  rollPicture,
  serialOf,
} from "./turn-repairs.js";

/** @import { LogEntry } from "../core/api.js" */
/** @import { Propose } from "./preview.js" */

/**
 * @param {Propose} propose
 * @param {LogEntry} entry
 * @param {LogEntry[]} log
 */
function row(propose, entry, log) {
  const gap = gapBefore(log, entry);
  const { problem_message: problem, short_leg, lacks_money, leg, to_repair, turn } = entry;
  const words = say(entry.message);
  const back = () => openLog(propose);
  /** @param {"delete" | "reflow"} op */
  const proposing = (op) => () => proposeTurn(propose, { op, turn: serialOf(entry) }, back);
  /**
   * @param {string} verb
   * @param {() => unknown} onclick
   */
  const button = (verb, onclick) =>
    h("button", { onclick, "aria-label": `${verb}: ${words}` }, verb);
  return [
    h(
      "li.row",
      { class: (problem || lacks_money) && to_repair && "flagged" },
      h("span.tag", t("table.leg", { leg })),
      h(
        "span.grow",
        words,
        problem && h("small", t("repair.no_effect", { problem })),
        lacks_money && to_repair && h("small", t("repair.lacks_money")),
      ),
      rollPicture(entry),
      isTurn(entry) &&
        turn &&
        button(t("repair.who"), () => changePlayer(propose, entry, back, log)),
      isTurn(entry) && button(t("repair.edit"), () => changeAction(propose, entry, back)),
      button(t("repair.add_before"), () => addTurn(propose, gap, back)),
      button(t("page.delete"), proposing("delete")),
    ),
    short_leg &&
      to_repair &&
      h(
        "li.row.flagged",
        h("span.grow", t("repair.ended_short", { leg: short_leg })),
        h("button", { onclick: () => addTurn(propose, gap, back, true) }, t("repair.add_die")),
        h("button", { onclick: proposing("reflow") }, t("repair.not_ended")),
      ),
  ];
}

/** @param {Propose} propose */
export async function openLog(propose) {
  const [log, fromList] = await loadTurns(propose);
  if (!log) return;
  const rows = log.map((entry) => row(fromList, entry, log)).reverse();
  const content = () => (rows.length ? h("ol.log", rows) : h("p", t("repair.nothing_yet")));
  openSheet(t("repair.every_turn"), content, { wide: true });
  document.querySelector(".log .flagged")?.scrollIntoView(false);
}
