// Asks what a player did on some turn of the past, in at most two taps.

import { badge, dieFace, symbol } from "./art.js";
import { h } from "./dom.js";
import { game } from "./live.js";
import { openSheet } from "./sheet.js";
import { capital } from "./text.js";

/** @import { Edit, Face } from "./api.js" */
/** @typedef {NonNullable<Edit["action"]>} Action */

/**
 * @param {string} label
 * @param {unknown} buttons
 */
const group = (label, buttons) => h("fieldset", h("legend", label), h(".choices.small", buttons));

/**
 * @param {string} title
 * @param {(action: Action, back: () => unknown) => unknown} chosen
 * @param {{back: () => unknown, above?: unknown, onlyRolls?: boolean}} options
 */
export function askWhat(title, chosen, options) {
  const { edition, action_kinds, players, piles } = game();
  const again = () => askWhat(title, chosen, options);
  const backButton = (/** @type {() => unknown} */ to) => h("button", { onclick: to }, "Back");
  /**
   * @param {object} action
   * @param {string} label
   * @param {unknown} [looks]
   */
  const choice = (action, label, looks) =>
    h(
      looks ? "button.plain" : "button",
      { onclick: () => chosen(/** @type {Action} */ (action), again), "aria-label": label },
      looks ?? label,
    );
  /** @param {string} question @param {() => unknown} answers */
  const opening = (question, answers) => () =>
    openSheet(question, () => [answers(), backButton(again)]);
  /** @param {string} label @param {string} question @param {() => unknown} answers */
  const further = (label, question, answers) =>
    h("button", { onclick: opening(question, answers) }, label);
  /** @param {Face} face */
  const roll = ({ camel, value }) =>
    choice({ action: "roll", camel, value }, `${camel} ${value}`, dieFace(edition, camel, value));
  /** @param {string} die */
  const dieButton = (die) => {
    const faces = () => h(".faces", edition.faces[die].map(roll));
    const props = { onclick: opening(`What did the ${die} die show?`, faces) };
    return h(
      `button.die.${die}`,
      { ...props, "aria-label": `${die} die` },
      symbol(die),
      h("small", die),
    );
  };
  /** @param {string} side @param {number} n */
  const tileButton = (side, n) => {
    /** @param {number} space */
    const onSpace = (space) =>
      choice({ action: "tile", space, effect: n ? -1 : 1 }, `Space ${space}`, h("b", space));
    const spaces = () => h(".spaces", edition.tile_spaces.map(onSpace));
    return further(`${capital(side)} tile`, `Where did the ${side} tile go?`, spaces);
  };
  const partners = () =>
    h(
      ".choices",
      players.map(({ name }) => choice({ action: "partner", with: name }, name)),
    );
  const has = (/** @type {string} */ kind) => !options.onlyRolls && action_kinds.includes(kind);
  const tickets = edition.racers.map((camel) =>
    choice({ action: "ticket", camel }, `${camel} ticket`, badge(camel, `${camel} ticket`)),
  );
  const others = [
    edition.tile_sides.map(tileButton),
    has("finish") &&
      Object.keys(piles).map((pile) => choice({ action: "finish", pile }, `${capital(pile)} card`)),
    has("partner") && further("Partner", "With whom?", partners),
  ];
  openSheet(title, () => [
    options.above,
    group("Rolled a die", edition.dice.map(dieButton)),
    has("ticket") && group("Took a ticket", tickets),
    has("tile") && group("Something else", others),
    backButton(options.back),
  ]);
}
