// A board to try things on, apart from the live game.

import { h, redraw } from "../../core/dom.js";
import { sentence, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { post } from "../../core/requests.js";
import { sessionValue } from "../../core/session.js";
import { editionPicker } from "../../settings/options.js";
import { pageHeader } from "../../settings/table-menu.js";
import { arranger } from "../../widgets/arrange.js";
import { oddsPicture } from "../../widgets/odds-picture.js";
import { track } from "../../widgets/track.js";

/** @import { Message, Odds, PositionEntry } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */
/** @import { Opener } from "../../core/screen.js" */
/** @import { Arrangement, BoardChange } from "../../widgets/arrange.js" */
/**
 * @typedef {object} Trial
 * @property {number | null} game the one on the table when it was begun
 * @property {number} number the edition's
 * @property {Arrangement} board
 * @property {string[]} houseRules
 * @property {Record<string, number>} taken how many tickets of each colour
 */

/** @type {ReturnType<typeof sessionValue<Trial>>} */
const kept = sessionValue("what-if");

/** @param {number} number @returns {Trial} */
function opening(number) {
  const { racers, crazy, dice } = state().editions[number - 1];
  const [a, b, c, d, e] = racers;
  const stacks = { 1: [a, b], 2: [c, d], 3: [e], 15: crazy };
  const board = { stacks, tiles: {}, tile_owners: {}, pyramid: dice };
  return { game: state().game_id, number, board, houseRules: [], taken: {} };
}

/** Only where the table has chosen to see its odds. @returns {Trial | null} */
function livePosition() {
  const { game, game_id: id } = state();
  if (!game || game.over || game.options.odds !== "shown") return null;
  const { edition, stacks, tiles, pyramid, tickets } = game;
  const taken = edition.racers.map((one) => [one, edition.tickets.length - tickets[one].length]);
  return {
    game: id,
    number: edition.number,
    board: { stacks, tiles, tile_owners: {}, pyramid },
    houseRules: game.house_rules,
    taken: Object.fromEntries(taken),
  };
}

/** @param {Arrangement} board @param {BoardChange} made @returns {Arrangement} */
function changed(board, made) {
  if (made.change === "die") {
    const others = board.pyramid.filter((die) => die !== made.die);
    return { ...board, pyramid: made.inside ? [...others, made.die] : others };
  }
  if (made.change === "tile") {
    const tiles = Object.entries({ ...board.tiles, [made.space]: made.effect });
    return { ...board, tiles: Object.fromEntries(tiles.filter(([, effect]) => effect)) };
  }
  if (made.change !== "camel") return board;
  const stacks = Object.fromEntries(
    Object.entries(board.stacks).map(([space, on]) => [space, on.filter((c) => c !== made.camel)]),
  );
  return {
    ...board,
    stacks: { ...stacks, [made.space]: [...(stacks[made.space] ?? []), made.camel] },
  };
}

/** @param {Trial} trial @returns {Promise<{odds?: Odds, problem?: Message}>} */
function solved({ number, board, houseRules, taken }) {
  const position = /** @type {PositionEntry} */ ({
    ...board,
    edition: number,
    house_rules: houseRules,
  });
  return post("/api/what-if", { ...position, taken }).then(
    (odds) => ({ odds }),
    (/** @type {Failure} */ { message }) => ({ problem: message }),
  );
}

/** @type {Opener} */
export function openWhatIf() {
  const old = kept.read();
  const fresh = livePosition() ?? opening(state().game?.edition.number ?? 2);
  let trial = old?.game === state().game_id ? old : fresh;
  /** @type {{holding: string | number}} */
  const hand = { holding: "blue" };
  /** @type {Awaited<ReturnType<typeof solved>>} */
  let answer = {};
  let asking = false;
  let changes = 0;

  /** One request at a time; an answer for a board that has changed since is not shown. */
  async function solve() {
    changes += 1;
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

  /** Until it is changed, each visit begins with the live position. @param {Trial} next */
  function go(next, isOwn = true) {
    trial = next;
    kept.write(isOwn ? next : null);
    solve();
    redraw();
  }

  /** @param {BoardChange} made */
  const change = (made) => go({ ...trial, board: changed(trial.board, made) });

  /** @param {number} number */
  function beginAgain(number) {
    hand.holding = "blue";
    go(opening(number));
  }

  function elements() {
    const edition = state().editions[trial.number - 1];
    const { odds = {}, problem } = answer;
    const onTable = livePosition();
    const shown = problem ? h("p.problem", sentence(problem)) : oddsPicture(edition, odds);
    return [
      pageHeader(t("what_if.title")),
      h(
        "main.page.stack.what-if",
        { key: "what-if" },
        track(edition, trial.board),
        h("section.panel.stack", arranger(edition, trial.board, hand, change)),
        h("section.panel.stack.answer", { "aria-live": "polite" }, shown),
        editionPicker(t("what_if.again"), trial.number, beginAgain),
        onTable && h("button", { onclick: () => go(onTable, false) }, t("what_if.live")),
      ),
    ];
  }

  solve();
  return { elements };
}
