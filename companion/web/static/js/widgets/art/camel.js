// A racing camel, facing right. A rider's belly rests on the hump; `track.css` has that distance.

import { h } from "../../core/dom.js";
import { picture, SYMBOLS } from "./symbols.js";

/** Back to front, as class and outline. */
const PARTS = [
  ["rope", "M14 36C7 37 5 44 5.5 51"],
  ["tuft", "M5.5 48C10 52 9 58 4.5 61C1 57 1 52 5.5 48Z"],
  ["hide.behind", "M24 54L35 56C34 62 31 65 31.5 68L32 77Q37 78 35.5 81H25L24 68Z"],
  ["hide.behind", "M46 55H56L53.5 68L53 77Q57 78 56 81H45.5L46.5 68Z"],
  ["hide.behind", "M79 7C78 3 79 1 81 0C83.5 2 84 4 83.5 7Z"],
  [
    "hide",
    "M12 43C11 34 17 28 24 26C28 15 34 11 40 11C47 11 52 17 56 27C59 33 63 36 67 34C71 32 70.5 24 70.5 17C70.5 9 76 5 82 5C86 5 89 7 92 9C97 10 99.5 13 98.5 17.5C98 21.5 94 23 90 23C87 23 85 23 84 25C84 37 81 51 66 55C64 59 63 63 64.5 68C63.5 71 63 74 63.5 77C68 77.5 69.5 80 68.5 82.5H55.5C55 77 56.5 73 55 68C55.5 64 54.5 61 53 58.5C45 61.5 36 60.5 29 57.5C27 62 23 65 22 68C21.5 72 21.5 75 22 77C26.5 77.5 28 80 27 82.5H14C13.5 77 14.5 72 13 67C15 61 12.5 53 12 43Z",
  ],
  [
    "shade",
    "M29 57.5C36 60.5 45 61.5 53 58.5L66 55C77 52 81.5 43 83.3 33C78 46 71 50 60 52C48 56 36 55 29 53Z",
  ],
  ["shade", "M14 78.5H25.5L27 82.5H14ZM55.5 78.5H67L68.5 82.5H55.5Z"],
  ["gleam", "M89.5 9.5C96 10 98.5 13.5 97.5 17.5C97 20.5 93 22 88.5 22C86.5 18 87 13 89.5 9.5Z"],
  ["hide", "M73 11C69 9 67.5 5.5 68.5 2.5C73 3 76 5 76.5 8"],
  [
    "fringe",
    "M25 47L27.5 53L31 48L34 54L37.5 48.5L40.5 54.5L43.5 48.5L47 54L50 48L53.5 53L55.5 47Z",
  ],
  ["blanket", "M24 26C28 15 34 11 40 11C47 11 52 17 56 27L56 47.5Q40 51 24 47.5Z"],
  ["stripe", "M28 19.5Q40 16 52 19.5"],
  ["collar", "M71.5 30Q77 35 82.8 34"],
  ["eye", "M81 8.5a3.9 4.3 0 1 0 0 8.6a3.9 4.3 0 0 0 0-8.6Z"],
  ["dark", "M82.2 11a2 2.3 0 1 0 0 4.6a2 2.3 0 0 0 0-4.6Z"],
  ["line", "M94 12.8L95.5 14M97 18.5Q92 20.5 87.5 17.5"],
].map(([kind, d]) => h(`path.${kind}`, { d }));

const CROWN = h("path.crown", {
  d: SYMBOLS.crown,
  transform: "translate(68 -13) rotate(4) scale(1.2)",
});

/** @param {string} name */
export const camel = (name, crowned = false) =>
  picture(
    `camel.${name}`,
    "0 0 100 84",
    PARTS,
    h("path.brand", { d: SYMBOLS[name], transform: "translate(28.5 23) scale(1.15)" }),
    crowned && CROWN,
  );
