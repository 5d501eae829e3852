// How the table wants to play, as chosen on New game and changed in the menu.

import { h } from "../core/dom.js";
import { t, term } from "../core/language.js";
import { keepsScore, state, usesCoins } from "../core/live.js";
import { pick, select, tick } from "../widgets/sheet.js";

/** @import { Options } from "../core/api.js" */
/** @typedef {(change: Partial<Options>) => unknown} Choose */

/** @param {Options} options @param {Choose} choose */
export function oddsPicker({ odds }, choose) {
  const choices = ["off", "shown", "after_leg"].map((value) => [value, term("option", value)]);
  return pick(t("options.odds"), choices, odds, (/** @type {Options["odds"]} */ odds) =>
    choose({ odds }),
  );
}

/**
 * Each is offered only where it would do something.
 * @param {Options} options
 * @param {string[]} withPhones the players who have one
 * @param {Choose} choose
 */
export function optionTicks(options, withPhones, choose) {
  /** @param {"hints" | "hide_money" | "auto_confirm"} name @param {string} words */
  const flag = (name, words) =>
    tick(words, options[name], (/** @type {boolean} */ on) => choose({ [name]: on }));
  const [scored, coins] = [keepsScore({ options }), usesCoins({ options })];
  const useCoins = (/** @type {boolean} */ on) => choose({ way: on ? "cardboard" : "pieces" });
  const helped = [...new Set(["", ...withPhones, options.hints_for ?? ""])];
  const names = helped.map((name) => [name, name || t("options.nobody")]);
  const help = (/** @type {string} */ name) => choose({ hints_for: name });
  return h(
    "div",
    scored && options.way !== "virtual" && tick(t("options.cardboard"), coins, useCoins),
    scored && options.odds === "shown" && flag("hints", t("options.hints")),
    scored && flag("hide_money", t("options.hide_money")),
    (state().health.camera.ok || options.auto_confirm) &&
      flag("auto_confirm", t("options.auto_confirm")),
    scored &&
      names.length > 1 &&
      select(t("options.hints_for"), names, options.hints_for ?? "", help),
  );
}

/** @param {string} label @param {number} chosen @param {(edition: number) => unknown} choose */
export function editionPicker(label, chosen, choose) {
  const editions = [t("start.first"), t("start.second")].map((name, n) => [n + 1, name]);
  return pick(label, editions, chosen, choose);
}
