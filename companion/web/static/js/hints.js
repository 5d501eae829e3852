// The computer's advice to the player in turn: the best move in a line, and the best three.

import { icon } from "./art/symbols.js";
import { h } from "./dom.js";
import { figure } from "./explain.js";
import { capital, gain, say, t } from "./language.js";
import { game, onPhone } from "./live.js";
import { openSheet } from "./sheet.js";
import { hints } from "./turn.js";

/** @import { Advice } from "./api.js" */

export function hintLine() {
  const best = hints()?.best[0];
  if (!best) return null;
  const reason = say(best.reason_message);
  const advice = t("hint.best", { advice: best.advice_message });
  return figure("p.hint", reason, advice, onPhone && h("small", reason));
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

function bestThree() {
  const found = hints();
  if (!found) return h("p.faint", t("page.working"));
  return [h("ol.best-three", found.best.map(row)), h("p.faint", t("hint.ranking"))];
}

/** The table's keeps its place between turns, so that the buttons beside it do not move. */
export function hintsButton() {
  const { options, over, players } = game();
  const keepsPlace = !onPhone && options.hints && options.odds === "shown" && players.length > 0;
  if (over || !(keepsPlace || hints())) return null;
  const onclick = () => openSheet(t("hint.title"), bestThree, { ofTurn: true });
  const props = { onclick, disabled: !hints(), "aria-label": t("hint.title") };
  return h("button.tool.hints", props, icon("hint"));
}
