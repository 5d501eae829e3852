// The computer's advice to the player in turn: the best move in a line, and the best three.

import { h } from "../core/dom.js";
import { capital, gain, say, t } from "../core/language.js";
import { state } from "../core/live.js";
import { icon } from "../widgets/art/symbols.js";
import { figure } from "../widgets/explain.js";
import { openSheet } from "../widgets/sheet.js";

/** @import { Advice, Hints, MoveWorth } from "../core/api.js" */
/** @import { Controls, Move } from "./controls.js" */

/** @param {Controls} controls */
export function hintsFor(controls) {
  const found = state().seat?.hints ?? state().odds?.hints;
  return found && found.player === controls.player() ? found : null;
}

/**
 * The worth of the advised move with these fields, or else of the one worth most.
 * @param {Controls} controls
 * @param {Partial<Move>} fields
 */
export function worthOf(controls, fields) {
  /** @param {MoveWorth} move */
  const fits = (move) =>
    Object.entries(fields).every(([key, value]) => Reflect.get(move, key) === value);
  const advised = hintsFor(controls)?.best.slice(0, 1).find(fits);
  const best = advised ?? hintsFor(controls)?.moves.find(fits);
  if (!best) return null;
  const meaning = t("explain.worth", { amount: gain(best.worth, 2) });
  return figure("small.worth", meaning, { class: advised && "best" }, gain(best.worth, 2));
}

/** @param {Controls} controls */
export function hintLine(controls, { withReason = false } = {}) {
  const best = hintsFor(controls)?.best[0];
  if (!best) return null;
  const reason = say(best.reason_message);
  const advice = t("hint.best", { advice: best.advice_message });
  return figure("p.hint", reason, advice, withReason && h("small", reason));
}

/** @param {Advice} advice */
function row({ advice_message, reason_message, worth }) {
  const amount = gain(worth, 2);
  return h(
    "li",
    h("b", capital(say(advice_message))),
    figure("span.worth", t("explain.worth", { amount }), amount),
    h("p", say(reason_message)),
  );
}

/** @param {Hints | null} found */
function bestThree(found) {
  if (!found) return h("p.faint", t("page.working"));
  return [h("ol.best-three", found.best.map(row)), h("p.faint", t("hint.ranking"))];
}

/** @param {Controls} controls */
export function hintsButton(controls) {
  const onclick = () =>
    openSheet(t("hint.title"), () => bestThree(hintsFor(controls)), { ofTurn: true });
  const props = { onclick, disabled: !hintsFor(controls), "aria-label": t("hint.title") };
  return h("button.tool.hints", props, icon("hint"));
}
