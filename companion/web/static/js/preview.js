// What a correction would change, in words. Nothing changes until it is applied.

import { h } from "./dom.js";
import { complain } from "./live.js";
import { openLog } from "./log.js";
import { ask, attempt } from "./requests.js";
import { closeSheet, openSheet, tick } from "./sheet.js";

/** @import { Edit, LogEntry, Preview, StateView } from "./api.js" */

/** @param {LogEntry} entry */
const trouble = ({ words, problem, short_leg }) =>
  problem ? `“${words}” has no effect: ${problem}.` : `leg ${short_leg} is short of a die.`;

/**
 * @typedef {object} Proposal
 * @property {() => Edit | Promise<Edit>} edit asked again if the game moves on meanwhile
 * @property {() => unknown} back
 * @property {() => unknown} [applied]
 */

/**
 * @param {Proposal} proposal
 * @param {Edit} edit as it was previewed
 */
async function apply(proposal, edit) {
  try {
    /** @type {StateView} */
    const after = await ask("/api/edit", edit);
    proposal.applied?.();
    if (after.game?.flagged.length) await openLog();
    else closeSheet();
  } catch (failure) {
    const { code, error } = /** @type {{code: string, error: string}} */ (failure);
    const renewable = code === "stale" && (await proposal.edit()).version !== edit.version;
    if (renewable) await preview(proposal, edit.shift);
    if (code !== "repeat") complain(renewable ? "the game moved on, so check this again" : error);
  }
}

/**
 * @param {Proposal} proposal
 * @param {boolean} [shift] in place of the edit's own
 */
export async function preview(proposal, shift) {
  const edit = { ...(await proposal.edit()), ...(shift === undefined ? {} : { shift }) };
  /** @type {Preview | null} */
  const found = await attempt("/api/edit/preview", edit);
  if (!found) return;
  const moved = found.difference_messages.some(({ code }) => code === "differs.turns");
  const mayChoose = moved || shift !== undefined;
  /** @param {boolean} on */
  const choose = (on) => preview(proposal, on);
  const content = () => [
    h("p.move", found.what),
    h(
      "ul.differences",
      found.differences.map((words) => h("li", words)),
    ),
    found.flagged.map((entry) => h("p.trouble", `To repair: ${trouble(entry)}`)),
    mayChoose &&
      tick("Move the later turns along too, so that they stay in seat order", edit.shift, choose),
    h(
      ".row.fill",
      h("button.primary", { onclick: () => apply(proposal, edit) }, "Apply"),
      h("button", { onclick: proposal.back }, "Back"),
    ),
  ];
  openSheet("This is what would change", content, { sticky: true });
}
