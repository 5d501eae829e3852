// Arranging a board by hand, to match the real one or to ask what if.

import { changing, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { range } from "../core/range.js";
import { badge, dieButton, tileName } from "./pieces.js";
import { select } from "./sheet.js";

/** @import { Board, EditionView, OwnTile, PutCamel, PutDie, PutTile } from "../core/api.js" */
/** @typedef {Pick<Board, "stacks" | "tiles" | "tile_owners" | "pyramid">} Arrangement */
/** @typedef {PutCamel | PutTile | PutDie | OwnTile} BoardChange */

/**
 * @param {EditionView} edition
 * @param {Arrangement} board
 * @param {{holding: string | number}} hand the camel or the side of a tile that has been picked up
 * @param {(change: BoardChange) => unknown} change
 * @param {string[]} names of the tiles' possible owners, if they have owners
 */
export function arranger(edition, board, hand, change, names = []) {
  /** @param {string | number} holding @param {unknown} looks */
  const piece = (holding, looks) => {
    const onclick = changing(() => Object.assign(hand, { holding }));
    return h("button.plain", { "aria-pressed": hand.holding === holding, onclick }, looks);
  };
  /** @param {number} effect */
  const tile = (effect) =>
    piece(effect, h(`span.badge.${effect > 0 ? "cheer" : "boo"}`, tileName(edition, effect)));
  /** @param {number} space */
  function put(space) {
    const { holding } = hand;
    if (typeof holding === "string") return change({ change: "camel", camel: holding, space });
    return change({ change: "tile", space, effect: board.tiles[space] === holding ? 0 : holding });
  }
  /** @param {number} n */
  const space = (n) =>
    h("button", { onclick: () => put(n), "aria-label": t("ask.space", { space: n }) }, n);
  /** @param {string} name */
  const die = (name) => {
    const inside = board.pyramid.includes(name);
    const onclick = () => change({ change: "die", die: name, inside: !inside });
    const props = { class: !inside && "out", role: "switch", "aria-checked": inside, onclick };
    return dieButton(name, props);
  };
  /** @param {string} at */
  const owner = (at) => {
    /** @param {string} player */
    const set = (player) => change({ change: "owner", space: Number(at), player });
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
