// Small drawings. No camel, die or player is known by colour alone, so each has a shape too.

import { h } from "../../core/dom.js";

/** Each fills a box of 20 by 20. @type {Record<string, string>} */
export const SYMBOLS = {
  blue: "M10 2a8 8 0 1 0 0 16a8 8 0 0 0 0-16Z",
  green: "M10 1.5L19 17.5H1Z",
  red: "M10 18.5C-5 8 4-3 10 5C16-3 25 8 10 18.5Z",
  yellow: "M10 0L13 6.5L20 7.3L14.8 12L16.2 19L10 15.5L3.8 19L5.2 12L0 7.3L7 6.5Z",
  purple: "M10 0L18.5 10L10 20L1.5 10Z",
  orange: "M3 3H17V17H3Z",
  white: "M13 1.5A9 9 0 1 0 18.5 14.5A7.8 7.8 0 0 1 13 1.5Z",
  black:
    "M6.3 7.6A4.4 4.4 0 1 1 13.7 7.6A4.4 4.4 0 1 1 11.1 14.2L13 19.5H7L8.9 14.2A4.4 4.4 0 1 1 6.3 7.6Z",
  grey: "M5.5 2H14.5L19.5 10L14.5 18H5.5L.5 10Z",
  pyramid: "M7 2H13V6H7ZM3.5 8H16.5V12H3.5ZM0 14H20V18H0Z",
  ticket: "M0 4H20V8a2 2 0 0 0 0 4V16H0V12a2 2 0 0 0 0-4ZM13 6V14H14.4V6Z",
  tile: "M4 2H16L18 4V16L16 18H4L2 16V4ZM5 8.6V11.4H10V14.5L15.5 10L10 5.5V8.6Z",
  card: "M5 0H15L17 2V18L15 20H5L3 18V2ZM10 5.5L6.5 10L10 14.5L13.5 10Z",
  partner:
    "M5.5 2a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 0 0 0-6.4ZM14.5 2a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 0 0 0-6.4ZM0 18C0 7.5 9 7.5 10 13C11 7.5 20 7.5 20 18Z",
  computer:
    "M9 0H11V4H16L18 6V9H20V14H18V17L16 19H4L2 17V14H0V9H2V6L4 4H9ZM6.5 7.5a2 2 0 1 0 0 4a2 2 0 0 0 0-4ZM13.5 7.5a2 2 0 1 0 0 4a2 2 0 0 0 0-4ZM6 14V16H14V14Z",
  crown: "M0 4L5.5 9L10 1.5L14.5 9L20 4L17.5 17H2.5Z",
  play: "M4 2L18 10L4 18Z",
  phone: "M6 0H14L16 2V18L14 20H6L4 18V2ZM6 3V15H14V3Z",
  coins:
    "M10 1C20 1 20 7 10 7S0 1 10 1ZM2.5 7Q10 11 17.5 7V10Q10 15 2.5 10ZM2.5 13Q10 17 17.5 13V16Q10 21 2.5 16Z",
};

/** A sun, a key, a bolt, an eye, a palm, a vase, a flag, a fish, a boat, a bell, a cat and a glass. */
const MARKS = [
  "M10 5.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9ZM9 0H11V4H9ZM9 16H11V20H9ZM0 9H4V11H0ZM16 9H20V11H16ZM2.2 3.6L3.6 2.2L6.4 5L5 6.4ZM13.6 15L15 13.6L17.8 16.4L16.4 17.8ZM16.4 2.2L17.8 3.6L15 6.4L13.6 5ZM5 13.6L6.4 15L3.6 17.8L2.2 16.4Z",
  "M5.5 4.5a5.5 5.5 0 1 0 5.2 7.2H13V15.5H15.5V11.7H17V14.5H19.5V8.3H10.7A5.5 5.5 0 0 0 5.5 4.5ZM5 8a2 2 0 1 1 0 4a2 2 0 0 1 0-4Z",
  "M12.5 0L3 11.5H8.8L7 20L17 8H11Z",
  "M0 10Q10-2.5 20 10Q10 22.5 0 10ZM10 5.6a4.4 4.4 0 1 0 0 8.8a4.4 4.4 0 0 0 0-8.8ZM10 7.8a2.2 2.2 0 1 1 0 4.4a2.2 2.2 0 0 1 0-4.4Z",
  "M8 19L9 9Q4 8 1.5 13Q0 6 6.5 5.5Q4 3 2 3.5Q7-1 10 4.5Q13-1 18 3.5Q16 3 13.5 5.5Q20 6 18.5 13Q16 8 11.3 9L12 19Z",
  "M5.5 1H14.5L12.5 5C19 8 17 14 12.5 17L14 19H6L7.5 17C3 14 1 8 7.5 5Z",
  "M3 1H5.5V2H18L14.5 7L18 12H5.5V19H3Z",
  "M0 4.5L5 8.5Q12 0 20 10Q12 20 5 11.5L0 15.5ZM14.5 8a1.2 1.2 0 1 0 0 2.4a1.2 1.2 0 0 0 0-2.4Z",
  "M9 1V12H2ZM11 3L17 12H11ZM0 14H20L16 19H4Z",
  "M10 1C17 2 14 11 19 15H1C6 11 3 2 10 1ZM7 16.5H13a3 3 0 0 1-6 0Z",
  "M2 1L7.5 5H12.5L18 1V11C18 21 2 21 2 11ZM6.5 9a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3ZM13.5 9a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3Z",
  "M3 1H17V4L11.5 10L17 16V19H3V16L8.5 10L3 4Z",
];

const LOOKS = MARKS.length;

/** Lines in a box of 24 by 24. @type {Record<string, string>} */
const ICONS = {
  undo: "M8 4L3 9L8 14M3 9H14a6 6 0 0 1 0 12H9",
  redo: "M16 4L21 9L16 14M21 9H10a6 6 0 0 0 0 12H15",
  menu: "M3 6H21M3 12H21M3 18H21",
  hint: "M9 17C9 13.5 5.5 13 5.5 9a6.5 6.5 0 0 1 13 0C18.5 13 15 13.5 15 17ZM10 21H14",
  up: "M5 15L12 8L19 15",
  remove: "M6 6L18 18M18 6L6 18",
  back: "M14 5L7 12L14 19",
  help: "M7.5 8.5C7.5 2.5 16.5 2.5 16.5 8.5C16.5 12 12 11.5 12 15.5M12 20V20.2",
};

/** @param {string} classes @param {string} viewBox @param {unknown[]} parts */
export const picture = (classes, viewBox, ...parts) =>
  h(`svg.${classes}`, { viewBox, "aria-hidden": true }, parts);

/** @param {string} name */
export const symbol = (name) => picture("symbol", "0 0 20 20", h("path", { d: SYMBOLS[name] }));

/** When the colours come round again, each goes with another mark. @param {number} look */
export const mark = (look) =>
  picture(
    "symbol",
    "0 0 20 20",
    h("path", { d: MARKS[(look + Math.floor(look / LOOKS)) % LOOKS] }),
  );

/** The class that gives its colour. @param {number} look */
export const lookClass = (look) => `seat-${look % LOOKS}`;

/** @param {string} name */
export const icon = (name) => picture("icon", "0 0 24 24", h("path", { d: ICONS[name] }));
