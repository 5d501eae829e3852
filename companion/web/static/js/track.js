// @ts-nocheck
// The track with its stacks and tiles. Camels keep their elements, so they slide when they move.

import { camel, desert } from "./art.js";
import { h } from "./dom.js";
import { percent, range } from "./text.js";

// One row on a tablet and two on a phone; the style sheet chooses which variables to use.
function spot(space) {
  const column = Math.max(0, Math.min(17, space));
  return `--column:${column};--half-column:${column % 9};--half:${Math.floor(column / 9)};`;
}

function inWords({ stacks, tiles = {} }) {
  const camels = Object.entries(stacks).map(([space, stack]) => `${space}: ${stack.join(" under ")}`);
  const laid = Object.entries(tiles).map(([space, effect]) => `${effect > 0 ? "forward" : "back"} tile on ${space}`);
  return `The track. ${[...camels, ...laid].join("; ")}`;
}

function stone(space, board, landing) {
  if (space < 1 || space > 16) return h(".line", { style: spot(space), class: space < 1 && "start" });
  const effect = board.tiles?.[space];
  return h(".stone", { style: spot(space), class: effect && (effect > 0 ? "cheer" : "boo") },
    effect && h(".tile", h("b", effect > 0 ? "+1" : "−1"), h("small", board.tile_owners?.[space])),
    h("b", space),
    landing?.[space] > 0 && h("small", percent(landing[space])));
}

/** `landing` is each space's chance of being landed on, if it is to be shown. */
export function track(edition, board, landing) {
  const tallest = Math.max(2, ...Object.values(board.stacks).map((stack) => stack.length));
  const camels = [...edition.racers, ...edition.crazy].map((name) => {
    const entry = Object.entries(board.stacks).find(([, stack]) => stack.includes(name));
    if (!entry) return null;
    const height = entry[1].indexOf(name);
    const style = `${spot(Number(entry[0]))}--height:${height};z-index:${height + 1}`;
    return h(".runner", { style, class: edition.crazy.includes(name) && "crazy", "data-camel": name, "data-space": entry[0] }, camel(name));
  });
  return h(".track", { role: "img", "aria-label": inWords(board), style: `--gaps:${tallest - 1}` },
    desert(),
    h(".course", range(0, 17).map((space) => stone(space, board, landing)), camels));
}
