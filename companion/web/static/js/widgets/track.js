// The track with its stacks and tiles. It always shows the truth; `hops.js` only adds the journey.

import { h } from "../core/dom.js";
import { signed, t } from "../core/language.js";
import { range } from "../core/range.js";
import { camel } from "./art/camel.js";
import { desert } from "./art/desert.js";
import { figure } from "./explain.js";
import { sideOf, token } from "./pieces.js";

/** @import { Board, CamelMoved, EditionView } from "../core/api.js" */
/** @import { Looks } from "./pieces.js" */
/** @typedef {Pick<Board, "stacks"> & Partial<Board>} Shown */

/**
 * @typedef {object} Staging
 * @property {Looks} [looks] the players', if not the live game's
 * @property {unknown} [sky] what is shown above the track
 * @property {string | null} [crowned] the camel that has won
 * @property {string | null} [pointed] one that is being talked of
 * @property {{move: CamelMoved | null, time: number}} [journey] outside the live game: the roll that
 *   led here, and the most ms that it may take
 */

/** Beyond either end there is one more place to stand. @param {number} space */
export const columnOf = (space) => Math.max(0, Math.min(17, space));

/** @param {EditionView} edition @param {Shown} board */
function inWords(edition, { stacks, tiles = {} }) {
  const camels = Object.entries(stacks)
    .filter(([, stack]) => stack.length)
    .map(([space, stack]) => t("track.stack", { space, camels: stack }));
  const laid = Object.entries(tiles).map(([space, effect]) =>
    t("track.tile", { space, side: sideOf(edition, effect) }),
  );
  return [...camels, ...laid].join("; ");
}

/** @param {number} space @param {Shown} board @param {Looks} [looks] */
function stone(space, board, looks) {
  const effect = board.tiles?.[space];
  const owner = board.tile_owners?.[space];
  const meaning = [
    t(effect && effect > 0 ? "explain.tile_forward" : "explain.tile_back"),
    owner && t("explain.tile_owner", { player: owner }),
  ];
  return h(
    ".stone",
    {
      style: `--column:${space}`,
      class:
        effect && `${effect > 0 ? "cheer" : "boo"} ${board.stacks[space]?.length ? "trodden" : ""}`,
    },
    effect &&
      figure(
        ".tile",
        meaning.filter(Boolean).join(" "),
        owner && token(owner, looks),
        h("b", signed(effect)),
      ),
    h("b.space", space),
  );
}

/** @param {EditionView} edition @param {Shown} board @param {string} name @param {Staging} staging */
function runner(edition, board, name, { crowned, pointed }) {
  const entry = Object.entries(board.stacks).find(([, stack]) => stack.includes(name));
  if (!entry) return null;
  const [space, height] = [Number(entry[0]), entry[1].indexOf(name)];
  const props = {
    style: `--column:${columnOf(space)};--height:${height}`,
    class: edition.crazy.includes(name) ? "crazy" : [crowned, pointed].includes(name) && "lit",
    "data-camel": name,
    "data-space": space,
    "data-height": height,
  };
  return h(".runner", props, camel(name, name === crowned));
}

/**
 * @param {EditionView} edition
 * @param {Shown} board
 * @param {Staging} [staging]
 */
export function track(edition, board, staging = {}) {
  const { looks, sky, journey } = staging;
  const words = inWords(edition, board);
  const tallest = Math.max(1, ...Object.values(board.stacks).map((stack) => stack.length));
  const camels = [...edition.racers, ...edition.crazy].map((name) =>
    runner(edition, board, name, staging),
  );
  return h(
    ".track",
    { style: `--tallest:${tallest}`, "data-journey": journey?.move && JSON.stringify(journey) },
    desert(),
    sky,
    h(
      ".course",
      words ? { role: "img", "aria-label": words } : {},
      h(".finish-line"),
      range(1, 16).map((space) => stone(space, board, looks)),
      h(".lane", { class: staging.crowned && "with-crown" }, camels),
    ),
  );
}

/** The camels in a row, before there is a race. @param {EditionView} edition */
export function parade(edition) {
  const line = [
    ...edition.racers.map((name, n) => [3 + 2 * n, [name]]),
    ...edition.crazy.map((name, n) => [14 + 2 * n, [name]]),
  ];
  return track(edition, { stacks: Object.fromEntries(line) });
}
