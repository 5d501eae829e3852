// What a correction would change, in words. Nothing changes until it is applied.

import { h } from "../core/dom.js";
import { capital, say, t } from "../core/language.js";
import { complain } from "../core/live.js";
import { post, send } from "../core/requests.js";
import { closeSheet, openSheet, tick } from "../widgets/sheet.js";

/** @import { Edit, LogEntry, Refusal } from "../core/api.js" */

/** @param {LogEntry} entry */
function trouble({ message: action, problem_message: problem, short_leg: leg }) {
  if (problem) return t("repair.no_effect_of", { action, problem });
  return leg ? t("repair.short_of_a_die", { leg }) : t("repair.lacks_money");
}

/**
 * @typedef {object} Proposal
 * @property {() => Edit | Promise<Edit>} edit asked again if the game moves on meanwhile
 * @property {() => unknown} back
 * @property {() => unknown} [applied]
 */

/** @typedef {(proposal: Proposal) => unknown} Propose shows its preview */

/**
 * @param {Proposal} proposal
 * @param {() => unknown} showFlagged
 * @param {Edit} edit as it was previewed
 */
async function apply(proposal, showFlagged, edit) {
  try {
    const after = await post("/api/edit", edit);
    proposal.applied?.();
    if (after.game?.flagged.length) await showFlagged();
    else closeSheet();
  } catch (failure) {
    const { code, message } = /** @type {Refusal} */ (failure);
    const renewable = code === "stale" && (await proposal.edit()).version !== edit.version;
    if (renewable) await preview(proposal, showFlagged, edit.shift);
    if (code !== "repeat") complain(renewable ? t("repair.moved_on") : say(message));
  }
}

/**
 * @param {Proposal} proposal
 * @param {() => unknown} showFlagged is called if, once applied, it leaves more to put right
 * @param {boolean} [shift] in place of the edit's own
 */
export async function preview(proposal, showFlagged, shift) {
  const edit = { ...(await proposal.edit()), ...(shift === undefined ? {} : { shift }) };
  const found = await send("/api/edit/preview", edit);
  if (!found) return;
  const moved = found.difference_messages.some(({ code }) => code === "differs.turns");
  const mayChoose = moved || shift !== undefined;
  /** @param {boolean} on */
  const choose = (on) => preview(proposal, showFlagged, on);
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
      h("button.primary", { onclick: () => apply(proposal, showFlagged, edit) }, t("repair.apply")),
      h("button", { onclick: proposal.back }, t("page.back")),
    ),
  ];
  openSheet(t("repair.preview_title"), content, { sticky: true });
}
