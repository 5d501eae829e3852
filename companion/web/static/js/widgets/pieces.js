// The game's pieces as they appear among words: camels' badges, dice, tickets and players' tokens.

import { h } from "../core/dom.js";
import { capital, colour, signed, t, term } from "../core/language.js";
import { state } from "../core/live.js";
import { lookClass, mark, symbol } from "./art/symbols.js";
import { figure } from "./explain.js";

/** @import { EditionView, Face, GameView, Options } from "../core/api.js" */

/** A camel's symbol and name on its colour. @param {string} name @param {unknown} [words] */
export const badge = (name, words = colour(name)) => h(`span.badge.${name}`, symbol(name), words);

/** @param {Face} face */
export const faceName = ({ camel, value }) => t("face.plain", { camel, value });

/** The grey die is named by its ink. @param {EditionView} edition @param {Face} face */
export function dieFace(edition, { camel, value }) {
  const body = edition.crazy.includes(camel) ? `grey.ink-${camel}` : camel;
  return h(`span.face.${body}`, symbol(camel), value);
}

/** A whole die, to be tapped. @param {string} die @param {object} props */
export const dieButton = (die, props) =>
  h(`button.die.${die}`, props, symbol(die), h("small", colour(die)));

/** @param {EditionView} edition @param {number} effect */
export const sideOf = (edition, effect) => edition.tile_sides[Number(effect < 0)];

/** @param {EditionView} edition @param {number} effect */
export const tileName = (edition, effect) =>
  `${capital(term("side", sideOf(edition, effect)))} ${signed(effect)}`;

/** @param {string} camel @param {number} printed */
export const ticketChip = (camel, printed) =>
  figure(
    `span.chip.${camel}`,
    t("explain.ticket", { camel, printed }),
    { role: "img", "aria-label": t("holds.ticket", { camel, printed }) },
    symbol(camel),
    printed,
  );

/** @typedef {Record<string, number>} Looks each player's colour and mark */

/** @param {string} name @param {Looks} [looks] */
export const seatClass = (name, looks = state().looks) => lookClass(looks[name] ?? 0);

/** A mark on its colour; plain for one who has none yet. @param {number | null} look */
export const lookToken = (look) =>
  look === null ? h("span.token.unmarked") : h(`span.token.${lookClass(look)}`, mark(look));

/** @param {string} name @param {Looks} [looks] */
export const token = (name, looks = state().looks) => lookToken(looks[name] ?? null);

/** @param {string} name @param {Looks} [looks] */
export const named = (name, looks) => h("span.named", token(name, looks), h("b.who", name));

/** The tickets under the top one. @param {number[]} left */
export const ticketsBeneath = (left) =>
  figure(
    "span.beneath",
    t("explain.beneath"),
    left.slice(1).map((printed) => h("i", printed)),
  );

/** @param {unknown} level */
export const computerTag = (level) =>
  typeof level === "number" &&
  figure("span.tag.computer", t("explain.computer"), symbol("computer"), term("level", level));

/** The players who are not computers. @param {GameView} game */
export const people = ({ players, options }) =>
  players.map(({ name }) => name).filter((name) => !isComputer(name, options));

/** @param {string | null} name @param {Options} options */
export const isComputer = (name, { computers }) => Object.keys(computers).includes(`${name}`);

/** @param {string[]} rules */
export const houseRulesInWords = (rules) =>
  rules.map((rule) => `${term("house_rule", rule)}.`).join(" ");
