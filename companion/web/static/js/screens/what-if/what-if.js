// A board to try things on, apart from the live game.

import { h, redraw } from "../../core/dom.js";
import { sentence, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { post } from "../../core/requests.js";
import { editionPicker } from "../../settings/options.js";
import { pageHeader } from "../../settings/table-menu.js";
import { arrangement, arranger } from "../../widgets/arrange.js";
import { oddsPicture } from "../../widgets/odds-picture.js";
import { track } from "../../widgets/track.js";

/** @import { Message, Odds, PositionEntry } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */
/** @import { Opener } from "../../core/screen.js" */
/** @import { Arrangement } from "../../widgets/arrange.js" */

const KEY = "camelup what-if";

/** @typedef {{number: number, board: Arrangement, houseRules: string[]}} Trial */

/** @param {number} number the edition's @returns {Trial} */
function opening(number) {
  const edition = state().editions[number - 1];
  const [a, b, c, d, e] = edition.racers;
  const stacks = { 1: [a, b], 2: [c, d], 3: [e], 15: edition.crazy };
  return { number, board: arrangement(edition, { stacks, pyramid: edition.dice }), houseRules: [] };
}

/** @returns {Trial} */
function firstTrial() {
  const kept = history.state?.[KEY]; // only after a reload, or on coming back to this very visit
  if (kept?.format === 1) return kept;
  const { game } = state();
  // The live position is a starting point only where the table has chosen to see its odds.
  if (!game || game.over || game.options.odds !== "shown")
    return opening(game?.edition.number ?? 2);
  const board = arrangement(game.edition, { ...game, tile_owners: {} });
  return { number: game.edition.number, board, houseRules: game.house_rules };
}

/** @param {Trial} trial @returns {Promise<{odds?: Odds, problem?: Message}>} */
function solved({ number, board, houseRules }) {
  const position = /** @type {PositionEntry} */ ({
    ...board,
    edition: number,
    house_rules: houseRules,
  });
  return post("/api/what-if", position).then(
    (odds) => ({ odds }),
    (/** @type {Failure} */ { message }) => ({ problem: message }),
  );
}

/** @type {Opener} */
export function openWhatIf() {
  let trial = firstTrial();
  /** @type {Awaited<ReturnType<typeof solved>>} */
  let answer = {};
  let asking = false;
  let changes = 0;

  /** One request at a time; an answer for a board that has changed since is not shown. */
  async function solve() {
    changes += 1;
    history.replaceState({ [KEY]: { format: 1, ...trial } }, "");
    answer = {};
    if (asking) return;
    asking = true;
    for (let asked = 0; asked !== changes; ) {
      asked = changes;
      const found = await solved(trial);
      if (asked === changes) answer = found;
    }
    asking = false;
    redraw();
  }

  /** @param {number} number */
  function beginAgain(number) {
    trial = opening(number);
    solve();
  }

  function elements() {
    const edition = state().editions[trial.number - 1];
    const { odds = {}, problem } = answer;
    const shown = problem ? h("p.problem", sentence(problem)) : oddsPicture(edition, odds);
    return [
      pageHeader(t("what_if.title")),
      h(
        "main.page.stack.what-if",
        { key: "what-if" },
        track(edition, trial.board),
        h("section.panel.stack", arranger(edition, trial.board, solve)),
        h("section.panel.stack.answer", { "aria-live": "polite" }, shown),
        editionPicker(t("what_if.again"), trial.number, beginAgain),
      ),
    ];
  }

  solve();
  return { elements };
}
