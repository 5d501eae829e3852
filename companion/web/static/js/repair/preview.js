// What a correction would change, in words. Nothing changes until it is applied.

import { h, redraw } from "../core/dom.js";
import { capital, say, t } from "../core/language.js";
import { complain, state } from "../core/live.js";
import { NO_ANSWER, post, send } from "../core/requests.js";
import { closeSheet, openSheet, stillWanted, tick } from "../widgets/sheet.js";
import { correctedElsewhere, noteAsOwn } from "./undoing.js";

/** @import { Intention, LogEntry, Refusal, StateView } from "../core/api.js" */

const MOST_NAMED = 2;

/**
 * Whether the game has moved on by other means, so that a repair that was sent then cannot apply.
 * @param {StateView} then
 * @param {number} version that the repair was for
 */
function isSurelyLost(then, version) {
  const [now, seen] = [state(), Math.max(0, ...then.events.map(({ number }) => number))];
  const since = now.events.filter(({ number }) => number > seen);
  const hasAll = now.boot === then.boot && since[0]?.number === seen + 1;
  return now.version > version && hasAll && since.every(({ type }) => type !== "corrected");
}

/** @param {LogEntry} entry */
function trouble({ message: action, problem_message: problem, short_leg: leg }) {
  if (problem) return t("repair.no_effect_of", { action, problem });
  return leg ? t("repair.short_of_a_die", { leg }) : t("repair.lacks_money");
}

/**
 * @typedef {object} Proposal
 * @property {() => Intention} intention
 * @property {() => unknown} back
 * @property {() => unknown} [applied]
 */

/** @typedef {(proposal: Proposal) => unknown} Propose shows its preview */

/**
 * @param {Proposal} proposal
 * @param {() => unknown} showFlagged is called if, once applied, it leaves more to put right
 * @param {boolean} [shift] in place of the turn's own
 */
export async function preview(proposal, showFlagged, shift) {
  const { turn, ...meant } = proposal.intention();
  const intention = { ...meant, turn: turn && { ...turn, shift: shift ?? turn.shift } };
  const isWanted = stillWanted();
  const found = await send("/api/repair/preview", intention);
  if (!found || !isWanted()) return false;
  const [{ version }, then] = [found, state()];
  let [isRenewing, isApplying, wentUnanswered] = [false, false, false];
  async function apply() {
    const isShown = stillWanted();
    isApplying = true;
    redraw();
    try {
      const after = await post("/api/repair", { version, intention });
      noteAsOwn(after);
      proposal.applied?.();
      if (isShown()) await (after.game?.flagged.length ? showFlagged() : closeSheet());
    } catch (failure) {
      const { code, message } = /** @type {Refusal} */ (failure);
      wentUnanswered = wentUnanswered || failure === NO_ANSWER;
      if (code === "stale" && wentUnanswered && !isSurelyLost(then, version)) {
        if (isShown()) closeSheet();
        complain(t("repair.went_through"));
      } else if (code === "stale" && isShown()) {
        if (await preview(proposal, showFlagged, shift)) complain(t("repair.moved_on"));
      } else if (code !== "repeat") complain(say(message));
    }
    isApplying = false;
    redraw();
  }
  const moved = found.difference_messages.some(({ code }) => code === "differs.turns");
  /** Until the new preview comes, Apply would send the old choice. @param {boolean} on */
  async function choose(on) {
    isRenewing = true;
    redraw();
    await preview(proposal, showFlagged, on);
    isRenewing = false;
    redraw();
  }
  const content = () => [
    h("p.move", capital(say(found.message))),
    h(
      "ul.differences",
      (isApplying ? [] : correctedElsewhere())
        .slice(-MOST_NAMED)
        .map(({ change }) => h("li.trouble", t("repair.also_corrected", { change }))),
      found.difference_messages.map((said) =>
        h(said.code.startsWith("warns.") ? "li.trouble" : "li", capital(say(said))),
      ),
    ),
    found.flagged.map((entry) => h("p.trouble", trouble(entry))),
    (moved || shift !== undefined) &&
      tick(t("repair.shift"), !!intention.turn?.shift !== isRenewing, choose),
    h(
      ".row.fill.footer",
      h(
        "button.primary",
        { onclick: apply, disabled: isRenewing || isApplying },
        t("repair.apply"),
      ),
      h("button", { onclick: proposal.back }, t("page.back")),
    ),
  ];
  openSheet(t("repair.preview_title"), content, { sticky: true });
  return true;
}
