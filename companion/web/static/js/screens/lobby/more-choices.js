// The choices that a first evening does not need.

import { callerTick } from "../../caller/caller.js";
import { h } from "../../core/dom.js";
import { t, term } from "../../core/language.js";
import { keepsScore, usesCoins } from "../../core/live.js";
import { optionTicks } from "../../settings/options.js";
import { closeSheet, openSheet, pick, tick } from "../../widgets/sheet.js";
import { editionOf, keepScore, withPhones } from "./form.js";

/** @import { GameForm } from "./form.js" */

/** @param {GameForm} form */
function houseRules(form) {
  const applies = {
    tile_returns_on_hit: true,
    tile_on_camels: true,
    partner_bets_only: keepsScore(form) && editionOf(form).partnerships, // a sixth may come late
    allow_debt: keepsScore(form),
  };
  /** @param {[string, boolean]} rule */
  const box = ([rule, offered]) =>
    (offered || form.houseRules.has(rule)) &&
    tick(term("house_rule", rule), form.houseRules.has(rule), (/** @type {boolean} */ on) =>
      form.houseRules[on ? "add" : "delete"](rule),
    );
  return h("fieldset", h("legend", t("start.house_rules")), Object.entries(applies).map(box));
}

/** @param {GameForm} form @param {() => unknown} joinUnderWay */
export function openMoreChoices(form, joinUnderWay) {
  const kinds = [
    [true, t("start.whole_score")],
    [false, t("start.race_only")],
  ];
  const content = () => [
    pick(t("start.track"), kinds, keepsScore(form), (/** @type {boolean} */ all) =>
      keepScore(form, all),
    ),
    h(
      ".options",
      h(
        "div",
        optionTicks(form.options, withPhones(form), (change) =>
          Object.assign(form.options, change),
        ),
        callerTick(),
      ),
      houseRules(form),
    ),
    h(
      ".row.fill",
      h("button", { onclick: joinUnderWay }, t("start.under_way")),
      h("button.primary", { onclick: closeSheet }, t("help.done")),
    ),
  ];
  openSheet(t("start.more"), content, { wide: true });
}

/** What has been chosen there, so that nothing is in force unseen. @param {GameForm} form */
export function choicesInBrief({ options, houseRules: rules }) {
  const scored = keepsScore({ options });
  const chosen = [
    usesCoins({ options }) && t("options.cardboard"),
    scored && options.hide_money && t("options.hide_money"),
    rules.size > 0 && t("start.house_rules"),
  ];
  return chosen.filter(Boolean).join(" · ") || (scored ? t("start.box") : t("start.race_only"));
}
