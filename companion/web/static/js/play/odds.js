// The few odds that are always in view, and the button for the rest.

import { h } from "../core/dom.js";
import { percent, t } from "../core/language.js";
import { game, state } from "../core/live.js";
import { figure } from "../widgets/explain.js";
import { oddsPicture } from "../widgets/odds-picture.js";
import { openSheet } from "../widgets/sheet.js";
import { hintsFor } from "./hints.js";

/** @import { Odds } from "../core/api.js" */
/** @import { Controls } from "./controls.js" */

/** @param {Odds} odds */
export function chanceHeads({ looking_back, of_leg }) {
  const leg = looking_back ? t("odds.wins_leg_then", { leg: of_leg }) : t("odds.wins_leg");
  const race = looking_back ? t("odds.wins_race_then", { leg: of_leg }) : t("odds.wins_race");
  return [h("h2", leg), h("h2", race)];
}

/** A camel's chances to win the leg and the race. @param {string} camel @param {Odds} odds @param {string} [tag] */
export function chanceBars(camel, odds, tag = "span") {
  /** @param {string} code @param {number} [share] */
  const bar = (code, share) => {
    const chance = share === undefined ? "…" : percent(share);
    const then = odds.looking_back ? ` ${t("explain.looking_back", { leg: odds.of_leg })}` : "";
    const meaning = t(code, { camel, chance }) + then;
    const props = { "aria-label": meaning, role: tag === "span" && "img" };
    const filled = h("i", { style: `width:${(share ?? 0) * 100}%` });
    return figure(`${tag}.bar.${camel}`, meaning, props, filled, h("b", chance));
  };
  return [
    bar("explain.wins_leg", odds.leg?.first[camel]),
    bar("explain.wins_race", odds.race?.winner[camel]),
  ];
}

/** @param {Controls} controls */
export function oddsButton(controls, selector = "button.all-odds") {
  const content = () => {
    const { odds } = state();
    if (!odds) return h("p", t("odds.none"));
    return oddsPicture(game().edition, { ...odds, hints: hintsFor(controls) });
  };
  const onclick = () => openSheet(t("odds.all"), content, { wide: true });
  return h(selector, { onclick }, t("odds.all"));
}
