// "The tickets are wrong": who holds which in this leg, and held which in the last.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game } from "../core/live.js";
import { openSheet } from "../widgets/sheet.js";
import { sheetDraft } from "./draft.js";
import { dealer, draftButtons, legChooser, legEntered, roleField } from "./hands.js";

/** @import { Propose } from "./preview.js" */

/** Gives the function that opens it. @param {Propose} propose @param {() => unknown} back */
export function recountSheet(propose, back) {
  const draft = sheetDraft("tickets");
  const opened = () => {
    if (!draft.view().deals.length) return;
    const dealing = {
      to: game().players[0].name,
      leg: legEntered(draft) ?? draft.view().deals[0].leg,
    };
    const preview = () => propose({ ...draft, back: show });
    const content = () => {
      const { deals } = draft.view();
      const deal = deals.find(({ leg }) => leg === dealing.leg);
      return [
        legChooser(deals, dealing.leg, dealing),
        deal ? dealer(draft, deal, dealing) : h("p.trouble", t("repair.leg_gone", dealing)),
        !game().over && roleField(draft, "turn", t("match.next")),
        draftButtons(draft, preview, back),
      ];
    };
    const show = () =>
      openSheet(t("repair.tickets_title"), content, { sticky: true, follow: draft.follow });
    show();
  };
  return () => draft.open(opened);
}
