// "The tickets are wrong": who holds which in this leg, or held which in the last.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/live.js";
import { load } from "../core/requests.js";
import { openSheet, pick } from "../widgets/sheet.js";
import { KEPT_FOR, mergedDeal } from "./drafts.js";
import { dealer, dealOf, handsOf } from "./hands.js";

/** @import { Edit, LegHands } from "../core/api.js" */
/** @import { Deal } from "./hands.js" */
/** @import { Propose } from "./preview.js" */
/** @typedef {LegHands & {deal: Deal}} Leg */
/** @typedef {{shownAt: number, version: number, legs: Leg[]}} TicketsDraft */

/** @param {LegHands} leg */
const dealIn = ({ hands }) => dealOf(Object.entries(hands));

/** The draft, brought up to date with the game. @param {TicketsDraft | null} kept */
async function refreshed(kept) {
  const found = await load("/api/log");
  if (!found) return null;
  const old = kept && Date.now() - kept.shownAt < KEPT_FOR ? kept.legs : [];
  const legs = found.hands.map((now) => {
    const was = old.find(({ leg }) => leg === now.leg);
    return { ...now, deal: was ? mergedDeal(dealIn(was), was.deal, dealIn(now)) : dealIn(now) };
  });
  return { shownAt: Date.now(), version: found.version, legs };
}

/** Gives the function that opens it. @param {Propose} propose @param {() => unknown} back */
export function recountSheet(propose, back) {
  /** @type {{draft: TicketsDraft | null}} */
  const kept = { draft: null };
  return () => openRecount(kept, propose, back);
}

/**
 * @param {{draft: TicketsDraft | null}} kept
 * @param {Propose} propose
 * @param {() => unknown} back
 */
async function openRecount(kept, propose, back) {
  const first = await refreshed(kept.draft);
  if (!first?.legs.length) return;
  kept.draft = first;
  let draft = first;
  let number = draft.legs[0].leg;
  const chosen = () => draft.legs.find(({ leg }) => leg === number) ?? draft.legs[0];
  /** @returns {Promise<Edit>} */
  const edit = async () => {
    if (draft.version !== state().version) draft = (await refreshed(draft)) ?? draft;
    kept.draft = draft;
    const { index, leg, deal, dice_out } = chosen();
    const hands = handsOf(deal, dice_out);
    return {
      op: "insert",
      index,
      version: draft.version,
      action: { action: "recount", of_leg: leg, hands },
    };
  };
  const applied = () => {
    kept.draft = null;
  };
  /** @param {number} leg */
  const choose = (leg) => {
    number = leg;
  };
  const follow = () => {
    draft.shownAt = Date.now();
  };
  const content = () => {
    const choices = draft.legs.map(({ leg, settled }) => [
      leg,
      t(settled ? "repair.leg_paid" : "repair.leg_now", { leg }),
    ]);
    return [
      choices.length > 1 && pick(t("repair.which_leg"), choices, chosen().leg, choose),
      dealer(chosen().deal, chosen().dice_out),
      h(
        ".row.fill",
        h(
          "button.primary",
          { onclick: () => propose({ edit, back: show, applied }) },
          t("repair.preview"),
        ),
        h("button", { onclick: back }, t("page.back")),
      ),
    ];
  };
  const show = () => openSheet(t("repair.tickets_title"), content, { sticky: true, follow });
  show();
}
