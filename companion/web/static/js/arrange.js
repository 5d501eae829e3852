// @ts-nocheck
// Arranging a board by hand, for "match the real board" and the what-if board.

import { badge, symbol } from "./art.js";
import { changing, h } from "./dom.js";
import { select } from "./sheet.js";
import { capital, range, signed } from "./text.js";

/** A copy of a board, with the piece that is in the hand. */
export const arrangement = (edition, { stacks, tiles = {}, tile_owners = {}, pyramid }) => ({
  ...structuredClone({ stacks, tiles, tile_owners, pyramid }),
  holding: edition.racers[0],
});

function put(board, space) {
  const { holding, stacks, tiles, tile_owners } = board;
  if (typeof holding === "string") {
    for (const key of Object.keys(stacks)) stacks[key] = stacks[key].filter((name) => name !== holding);
    stacks[space] = [...(stacks[space] ?? []), holding];
  } else if (tiles[space] === holding) {
    delete tiles[space];
    delete tile_owners[space];
  } else tiles[space] = holding;
}

/** `changed` is called after each change. With `names`, each tile needs an owner. */
export function arranger(edition, board, changed, names = []) {
  const change = (edit) => changing(() => {
    edit();
    for (const space of Object.keys(names.length ? board.tiles : {})) {
      board.tile_owners[space] ??= names.find((name) => !Object.values(board.tile_owners).includes(name));
    }
    changed();
  });
  const piece = (value, words) =>
    h("button.plain", { "aria-pressed": board.holding === value, onclick: changing(() => (board.holding = value)) }, words);
  const die = (name) => {
    const inside = board.pyramid.includes(name);
    const toggle = () => (board.pyramid = inside ? board.pyramid.filter((d) => d !== name) : [...board.pyramid, name]);
    return h(`button.die.${name}`, { class: !inside && "out", role: "switch", "aria-checked": inside, onclick: change(toggle) },
      symbol(name), h("small", name));
  };
  return [
    h("fieldset", h("legend", "Pick a piece, then its space. A camel goes on top; a tile comes off if laid again."),
      h(".row.wrap.tight",
        [...edition.racers, ...edition.crazy].map((name) => piece(name, badge(name))),
        [1, -1].map((effect, side) =>
          piece(effect, h(`span.badge.${effect > 0 ? "cheer" : "boo"}`, `${capital(edition.tile_sides[side])} ${signed(effect)}`))))),
    h(".spaces.all", range(1, 16).map((space) =>
      h("button", { onclick: change(() => put(board, space)), "aria-label": `Space ${space}` }, space))),
    h(".row.wrap",
      h("fieldset.inside", h("legend", "Dice still in the pyramid"), h(".dice", edition.dice.map(die))),
      names.length > 0 && Object.keys(board.tiles).map((space) =>
        select(`Tile on ${space}`, names.map((name) => [name, name]), board.tile_owners[space], (name) => (board.tile_owners[space] = name)))),
  ];
}
