// @ts-nocheck
// A board to try things on, apart from the live game.

import { arrangement, arranger } from "./arrange.js";
import { h, redraw } from "./dom.js";
import { sentence, t } from "./language.js";
import { live } from "./live.js";
import { ask } from "./requests.js";
import { pageHeader } from "./menu.js";
import { oddsPicture } from "./odds-picture.js";
import { pick } from "./sheet.js";
import { track } from "./track.js";

const KEY = "camelup what-if";
let edition, board, houseRules, answer, problem;
let asking = false;
let changes = 0;

function keep() {
  history.replaceState({ [KEY]: { format: 1, number: edition.number, board, houseRules } }, "");
}

/** One request at a time; an answer for a board that has changed since is not shown. */
async function solve() {
  changes += 1;
  keep();
  answer = problem = null;
  if (asking) return;
  asking = true;
  for (let asked = null; asked !== changes;) {
    asked = changes;
    const outcome = await ask("/api/what-if", { ...board, edition: edition.number, house_rules: houseRules }).catch((refusal) => refusal);
    if (asked === changes) [answer, problem] = outcome.message ? [null, outcome.message] : [outcome, null];
  }
  asking = false;
  redraw();
}

function begin(number) {
  edition = live.state.editions[number - 1];
  const [a, b, c, d, e] = edition.racers;
  board = arrangement(edition, { stacks: { 1: [a, b], 2: [c, d], 3: [e], 15: edition.crazy }, pyramid: edition.dice });
  houseRules = [];
  solve();
}

export function enterWhatIf() {
  const kept = history.state?.[KEY]; // only after a reload, or on coming back to this very visit
  if (kept?.format === 1) {
    [edition, board, houseRules] = [live.state.editions[kept.number - 1], kept.board, kept.houseRules];
    return solve();
  }
  const { game } = live.state;
  // The live position is a starting point only where the table has chosen to see its odds.
  if (!game || game.over || game.options.odds !== "shown") return begin(game?.edition.number ?? 2);
  edition = game.edition;
  board = arrangement(edition, { ...game, tile_owners: {} });
  houseRules = game.house_rules;
  return solve();
}

export const whatIfScreen = () => [
  pageHeader(t("what_if.title")),
  h("main.page.stack.what-if", { key: "what-if" },
    track(edition, board),
    h("section.panel.stack", arranger(edition, board, solve)),
    h("section.panel.stack.answer", { "aria-live": "polite" },
      problem ? h("p.problem", sentence(problem)) : oddsPicture(edition, answer ?? {})),
    pick(t("what_if.again"), [[1, t("start.first")], [2, t("start.second")]], edition.number, begin)),
];
