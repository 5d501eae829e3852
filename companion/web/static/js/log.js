// Every action of the game, with what is flagged for repair.

import { h } from "./dom.js";
import { preview } from "./preview.js";
import { openSheet } from "./sheet.js";
import { addTurn, changeAction, changePlayer, fetchLog, isTurn, picture } from "./turns.js";

/** @import { LogEntry } from "./api.js" */

/**
 * @param {LogEntry} entry
 * @param {number} version
 */
function row(entry, version) {
  const { index, words, problem, short_leg, leg, to_repair, turn } = entry;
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
      h("span.tag", `leg ${leg}`),
      h("span.grow", words, problem && h("small", `No effect: ${problem}`)),
      picture(entry),
      isTurn(entry) && turn && button("Who", () => changePlayer(entry, version, openLog)),
      isTurn(entry) && button("Edit", () => changeAction(entry, version, openLog)),
      button("Add before", () => addTurn(entry, version, openLog)),
      button("Delete", propose("delete")),
    ),
    short_leg &&
      to_repair &&
      h(
        "li.row.flagged",
        h("span.grow", `Leg ${short_leg} ended here, short of a die.`),
        h("button", { onclick: () => addTurn(entry, version, openLog, true) }, "Add the die"),
        h("button", { onclick: propose("reflow") }, "It had not ended"),
      ),
  ];
}

export async function openLog() {
  const found = await fetchLog();
  if (!found) return;
  const rows = found.log.map((entry) => row(entry, found.version)).reverse();
  const content = () => (rows.length ? h("ol.log", rows) : h("p", "Nothing has happened yet."));
  openSheet("Every turn", content, { wide: true });
  document.querySelector(".log .flagged")?.scrollIntoView({ block: "center" });
}
