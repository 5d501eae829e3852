// Asks what a player did on some turn of the past, in at most two taps.

import { h } from "../core/dom.js";
import { t, term } from "../core/language.js";
import { game } from "../core/live.js";
import { badge, dieButton, dieFace, faceName, tileName } from "../widgets/pieces.js";
import { openSheet } from "../widgets/sheet.js";

/** @import { Face, TurnRepair } from "../core/api.js" */
/** @typedef {NonNullable<TurnRepair["action"]>} Action */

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
export function askAction(title, chosen, options) {
  const { edition, past_action_kinds, players, piles } = game();
  const again = () => askAction(title, chosen, options);
  const backButton = (/** @type {() => unknown} */ to) =>
    h("button", { onclick: to }, t("page.back"));
  /**
   * @param {Action} action
   * @param {string} label
   * @param {unknown} [looks]
   */
  const choice = (action, label, looks) =>
    h(
      looks ? "button.plain" : "button",
      { onclick: () => chosen(action, again), "aria-label": label },
      looks ?? label,
    );
  /** @param {string} question @param {() => unknown} answers */
  const opening = (question, answers) => () =>
    openSheet(question, () => [answers(), backButton(again)]);
  /** @param {string} label @param {string} question @param {() => unknown} answers */
  const further = (label, question, answers) =>
    h("button", { onclick: opening(question, answers) }, label);
  /** @param {Face} face */
  const roll = (face) =>
    choice({ action: "roll", ...face }, faceName(face), dieFace(edition, face));
  /** @param {string} die */
  const rolled = (die) => {
    const faces = () => h(".faces", edition.faces[die].map(roll));
    const onclick = opening(t("repair.face", { die }), faces);
    return dieButton(die, { onclick, "aria-label": t("moves.die", { die }) });
  };
  /** @param {string} side @param {number} n */
  const tileButton = (side, n) => {
    /** @param {number} space */
    const onSpace = (space) =>
      choice(
        { action: "tile", space, effect: n ? -1 : 1 },
        t("ask.space", { space }),
        h("b", space),
      );
    const spaces = () => h(".spaces", edition.tile_spaces.map(onSpace));
    return further(tileName(edition, n ? -1 : 1), t("repair.tile_where", { side }), spaces);
  };
  const partners = () =>
    h(
      ".choices",
      players.map(({ name }) => choice({ action: "partner", with: name }, name)),
    );
  const has = (/** @type {string} */ kind) =>
    !options.onlyRolls && past_action_kinds.includes(kind);
  const tickets = edition.racers.map((camel) =>
    choice({ action: "ticket", camel }, t("repair.ticket", { camel }), badge(camel)),
  );
  const others = [
    edition.tile_sides.map(tileButton),
    has("finish") &&
      Object.keys(piles).map((pile) => choice({ action: "finish", pile }, term("card", pile))),
    has("partner") && further(t("moves.partner"), t("repair.with_whom"), partners),
  ];
  openSheet(title, () => [
    options.above,
    group(t("repair.rolled"), edition.dice.map(rolled)),
    has("ticket") && group(t("repair.took_ticket"), tickets),
    has("tile") && group(t("repair.something_else"), others),
    backButton(options.back),
  ]);
}
