// @ts-nocheck
// The drawings: camels, their symbols, dice, icons and the desert.

import { h } from "./dom.js";

const CAMEL =
  "M6 21C6 15 10 13 13 12C16 2 30 2 33 12C36 16 39 17 41 14L43 6C43.5 2.5 46 1.5 49 2.2L56 4.2C59.5 5.5 59 10 56 10.2L50.5 10.5L48.5 21C47.5 26 43 28.5 40.5 29L40 42.5H33L32 34C28 30 18 30 14 34L13 42.5H6Z";

// Each in a box of 20 by 20, so that no camel is known by its colour alone.
const SYMBOLS = {
  blue: "M10 2a8 8 0 1 0 0 16a8 8 0 0 0 0-16Z",
  green: "M10 1.5L19 17.5H1Z",
  red: "M10 18.5C-5 8 4-3 10 5C16-3 25 8 10 18.5Z",
  yellow: "M10 0L13 6.5L20 7.3L14.8 12L16.2 19L10 15.5L3.8 19L5.2 12L0 7.3L7 6.5Z",
  purple: "M10 0L18.5 10L10 20L1.5 10Z",
  orange: "M3 3H17V17H3Z",
  white: "M13 1.5A9 9 0 1 0 18.5 14.5A7.8 7.8 0 0 1 13 1.5Z",
  black: "M7 1H13V7H19V13H13V19H7V13H1V7H7Z",
  grey: "M5.5 2H14.5L19.5 10L14.5 18H5.5L.5 10Z",
  pyramid: "M7 2H13V6H7ZM3.5 8H16.5V12H3.5ZM0 14H20V18H0Z",
};

const ICONS = {
  undo: "M8 4L3 9L8 14M3 9H14a6 6 0 0 1 0 12H9",
  redo: "M16 4L21 9L16 14M21 9H10a6 6 0 0 0 0 12H15",
  menu: "M3 6H21M3 12H21M3 18H21",
  back: "M14 5L7 12L14 19",
};

const picture = (name, viewBox, ...parts) => h(`svg.${name}`, { viewBox, "aria-hidden": true }, parts);

export const symbol = (name) => picture("symbol", "0 0 20 20", h("path", { d: SYMBOLS[name] }));
export const icon = (name) => picture("icon", "0 0 24 24", h("path", { d: ICONS[name] }));

export const camel = (name) =>
  picture(`camel.${name}`, "0 0 62 44",
    h("path.tail", { d: "M6.5 19C2.5 20 2 25 2.5 29" }),
    h("path.hide", { d: CAMEL }),
    h("path.mark", { d: SYMBOLS[name], transform: "translate(14.5 10.5) scale(.85)" }),
    h("circle.mark", { cx: 49.5, cy: 5.8, r: 1.2 }));

/** A camel's symbol and name on its colour. */
export const badge = (name, words = name) => h(`span.badge.${name}`, symbol(name), words);

/** A die's face. The grey die is named by its ink. */
export function dieFace(edition, name, value) {
  const crazy = edition.crazy.includes(name);
  return h(`span.face.${crazy ? "grey" : name}`, { class: crazy && `ink-${name}` }, symbol(name), value);
}

export const desert = () =>
  h("svg.desert", { viewBox: "0 0 1000 170", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
    h("circle.sun", { cx: 760, cy: 52, r: 30 }),
    h("path.far", { d: "M0 122Q120 92 260 118T540 112T800 116T1000 100V170H0Z" }),
    h("path.lit", { d: "M330 140L430 44L455 140ZM505 140L570 78L588 140Z" }),
    h("path.shaded", { d: "M455 140L430 44L530 140ZM588 140L570 78L636 140Z" }),
    h("path.near", { d: "M0 142Q160 118 330 138T660 134T1000 136V170H0Z" }),
    [[120, 1], [150, 0.7], [880, 0.85]].map(([x, size]) =>
      h("path.palm", {
        transform: `translate(${x} 136) scale(${size})`,
        d: "M-2 0Q-1-26 3-44Q-12-46-22-32Q-18-52 1-49Q-8-60-20-58Q-4-68 5-51Q14-68 28-58Q16-59 9-49Q28-52 31-31Q21-46 7-44Q4-24 4 0Z",
      })));
