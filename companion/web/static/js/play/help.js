// "Your five choices": the whole of a turn on one screen.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { keepsScore, state, usesCoins } from "../core/live.js";
import { tutorialButton } from "../shows/tutorial.js";
import { icon, symbol } from "../widgets/art/symbols.js";
import { setExplaining } from "../widgets/explain.js";
import { houseRulesInWords } from "../widgets/pieces.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";

/** @import { Learner } from "../shows/tutorial.js" */

/** The choice that each house rule changes. @type {Record<string, string>} */
const CHANGES = {
  tile_returns_on_hit: "tile",
  tile_on_camels: "tile",
  partner_bets_only: "partner",
  allow_debt: "ticket",
};

/** @param {string} name a symbol's @param {string} title @param {string} words */
function choice(name, title, words) {
  const rules = state().game?.house_rules.filter((rule) => CHANGES[rule] === name) ?? [];
  const here = rules.length > 0 && h("em", ` ${t("help.house_rule")} ${houseRulesInWords(rules)}`);
  return h("li", h("span.emblem", symbol(name)), h("p", h("b", title), " ", words, here));
}

/** @param {Learner} learner */
function choices(learner) {
  const { game } = state();
  const hasPartners = game?.action_kinds.includes("partner");
  const explain = () => {
    closeSheet();
    setExplaining(true);
  };
  const explainer = h(
    ".row.fill",
    game && tutorialButton(game.edition.number, learner),
    h("button", { onclick: explain }, t("help.explain")),
  );
  if (!game || !keepsScore(game))
    return [
      h("p", t("help.race_only"), " ", houseRulesInWords(game?.house_rules ?? [])),
      explainer,
    ];
  return [
    h("p.aim", t("help.aim")),
    h(
      "ol.five-choices",
      choice("pyramid", t("help.roll"), t("help.roll_how")),
      choice(
        "ticket",
        t("help.ticket"),
        t(usesCoins(game) ? "help.ticket_how" : "help.tap_ticket_how"),
      ),
      choice("tile", t("help.tile"), t("help.tile_how")),
      choice("card", t("help.card"), t("help.card_how")),
      choice(
        "partner",
        t("help.partner"),
        t(hasPartners ? "help.partner_how" : "help.no_partners"),
      ),
    ),
    explainer,
  ];
}

/** @param {Learner} learner */
export function helpButton(learner) {
  const onclick = () => openSheet(t("help.title"), () => choices(learner));
  return h("button.tool.help", { onclick, "aria-label": t("help.title") }, icon("help"));
}
