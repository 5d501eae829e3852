// How the table wants to play, as chosen on New game and changed in the menu.

import { h } from "../core/dom.js";
import { t, term } from "../core/language.js";
import { pick, select, tick } from "../widgets/sheet.js";

/** @import { Options } from "../core/api.js" */

/**
 * @param {Options} options
 * @param {string[] | null} names null for a race without players
 * @param {(change: Partial<Options>) => unknown} choose
 */
export function optionControls(options, names, choose) {
  /** @param {"hints" | "hide_money" | "auto_confirm"} name @param {string} words */
  const flag = (name, words) =>
    tick(words, options[name], (/** @type {boolean} */ on) => choose({ [name]: on }));
  /** @param {"odds" | "cards"} name @param {string} label @param {string[]} values */
  const choice = (name, label, values) =>
    pick(
      label,
      values.map((value) => [value, term("option", value)]),
      options[name],
      (/** @type {string} */ value) => choose({ [name]: value }),
    );
  const helped = [["", t("options.nobody")], ...(names ?? []).map((name) => [name, name])];
  const help = (/** @type {string} */ name) => choose({ hints_for: name });
  return [
    h(
      ".stack",
      choice("odds", t("options.odds"), ["off", "shown", "after_leg"]),
      names && choice("cards", t("cards.title"), ["paper", "phones"]),
      names && select(t("options.hints_for"), helped, options.hints_for ?? "", help),
    ),
    h(
      "div",
      names && options.odds === "shown" && flag("hints", t("options.hints")),
      names && flag("hide_money", t("options.hide_money")),
      flag("auto_confirm", t("options.auto_confirm")),
    ),
  ];
}

/** @param {string} label @param {number} chosen @param {(edition: number) => unknown} choose */
export function editionPicker(label, chosen, choose) {
  const editions = [t("start.first"), t("start.second")].map((name, n) => [n + 1, name]);
  return pick(label, editions, chosen, choose);
}
