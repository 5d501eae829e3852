// Arranging a board by hand, to match the real one or to ask what if.

import { changing, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { range } from "../core/range.js";
import { badge, dieButton, tileName } from "./pieces.js";
import { select } from "./sheet.js";

/** @import { Board, EditionView } from "../core/api.js" */
/**
 * A board, with the camel or the side of a tile that is in the hand. So that a moved tile keeps
 * its owner, it remembers the owner of one just `lifted`, and the space of one just `guessed`.
 * @typedef {Pick<Board, "stacks" | "tiles" | "tile_owners" | "pyramid">
 *   & {holding: string | number, lifted?: string, guessed?: string}} Arrangement
 */

/**
 * @param {EditionView} edition
 * @param {Pick<Board, "stacks" | "pyramid"> & Partial<Board>} board
 * @returns {Arrangement}
 */
export const arrangement = (edition, { stacks, tiles = {}, tile_owners = {}, pyramid }) => ({
  ...JSON.parse(JSON.stringify({ stacks, tiles, tile_owners, pyramid })),
  holding: edition.racers[0],
});

/**
 * @param {Arrangement} board
 * @param {string} space
 * @param {number} effect
 * @param {string[]} names
 */
function putTile(board, space, effect, names) {
  const { tiles, tile_owners: owners, guessed } = board;
  if (tiles[space] === effect) {
    const laidFirst = guessed !== undefined && guessed !== space && guessed in tiles;
    if (laidFirst) owners[guessed] = owners[space];
    board.lifted = laidFirst || guessed === space ? undefined : owners[space];
    board.guessed = undefined;
    delete tiles[space];
    delete owners[space];
    return;
  }
  const isNew = !(space in tiles);
  tiles[space] = effect;
  const owner = board.lifted ?? names.find((name) => !Object.values(owners).includes(name));
  if (!isNew || !names.length) return;
  owners[space] = owner ?? names[0];
  board.guessed = board.lifted ? undefined : space;
  board.lifted = undefined;
}

/**
 * @param {Arrangement} board
 * @param {string} space
 * @param {string[]} names
 */
function put(board, space, names) {
  const { holding, stacks } = board;
  if (typeof holding === "number") return putTile(board, space, holding, names);
  for (const key of Object.keys(stacks)) stacks[key] = stacks[key].filter((c) => c !== holding);
  stacks[space] = [...(stacks[space] ?? []), holding];
}

/**
 * @param {EditionView} edition
 * @param {Arrangement} board
 * @param {() => unknown} changed is called after each change
 * @param {string[]} names of the tiles' possible owners, if they have owners
 */
export function arranger(edition, board, changed, names = []) {
  /** @param {() => unknown} edit */
  const change = (edit) =>
    changing(() => {
      edit();
      changed();
    });
  /** @param {string | number} holding @param {unknown} looks */
  const piece = (holding, looks) => {
    const onclick = changing(() => Object.assign(board, { holding }));
    return h("button.plain", { "aria-pressed": board.holding === holding, onclick }, looks);
  };
  /** @param {number} effect */
  const tile = (effect) =>
    piece(effect, h(`span.badge.${effect > 0 ? "cheer" : "boo"}`, tileName(edition, effect)));
  /** @param {number} n */
  const space = (n) => {
    const onclick = change(() => put(board, String(n), names));
    return h("button", { onclick, "aria-label": t("ask.space", { space: n }) }, n);
  };
  /** @param {string} name */
  const die = (name) => {
    const inside = board.pyramid.includes(name);
    const pyramid = inside ? board.pyramid.filter((d) => d !== name) : [...board.pyramid, name];
    const onclick = change(() => Object.assign(board, { pyramid }));
    const props = { class: !inside && "out", role: "switch", "aria-checked": inside, onclick };
    return dieButton(name, props);
  };
  /** @param {string} at */
  const owner = (at) => {
    /** @param {string} name */
    const set = (name) => {
      board.tile_owners[at] = name;
      board.guessed = undefined;
      changed();
    };
    const choices = names.map((name) => [name, name]);
    return select(t("arrange.owner", { space: at }), choices, board.tile_owners[at], set);
  };
  const camels = [...edition.racers, ...edition.crazy].map((name) => piece(name, badge(name)));
  return [
    h("fieldset", h("legend", t("arrange.how")), h(".row.wrap.tight", camels, [1, -1].map(tile))),
    h(".spaces.all", range(1, 16).map(space)),
    h(
      ".row.wrap",
      h("fieldset.inside", h("legend", t("arrange.pyramid")), h(".dice", edition.dice.map(die))),
      names.length > 0 && Object.keys(board.tiles).map(owner),
    ),
  ];
}
