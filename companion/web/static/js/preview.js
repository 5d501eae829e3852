// What a correction would change, in words. Nothing changes until it is applied.

import { h } from "./dom.js";
import { capital, say, t } from "./language.js";
import { complain } from "./live.js";
import { openLog } from "./log.js";
import { ask, attempt } from "./requests.js";
import { closeSheet, openSheet, tick } from "./sheet.js";

/** @import { Edit, LogEntry, Preview, Refusal, StateView } from "./api.js" */

/** @param {LogEntry} entry */
const trouble = ({ message: action, problem_message: problem, short_leg: leg }) =>
  problem ? t("repair.no_effect_of", { action, problem }) : t("repair.short_of_a_die", { leg });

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
    const { code, message } = /** @type {Refusal} */ (failure);
    const renewable = code === "stale" && (await proposal.edit()).version !== edit.version;
    if (renewable) await preview(proposal, edit.shift);
    if (code !== "repeat") complain(renewable ? t("repair.moved_on") : say(message));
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
    h("p.move", capital(say(found.message))),
    h(
      "ul.differences",
      found.difference_messages.map((said) => h("li", say(said))),
    ),
    found.flagged.map((entry) => h("p.trouble", trouble(entry))),
    mayChoose && tick(t("repair.shift"), edit.shift, choose),
    h(
      ".row.fill",
      h("button.primary", { onclick: () => apply(proposal, edit) }, t("repair.apply")),
      h("button", { onclick: proposal.back }, t("page.back")),
    ),
  ];
  openSheet(t("repair.preview_title"), content, { sticky: true });
}
