// "The tickets are wrong": who holds which in this leg, or held which in the last.

import { h } from "./dom.js";
import { KEPT_FOR, mergedDeal } from "./drafts.js";
import { dealer, dealOf, handsOf } from "./hands.js";
import { t } from "./language.js";
import { state } from "./live.js";
import { preview } from "./preview.js";
import { openSheet, pick } from "./sheet.js";
import { fetchLog } from "./turns.js";

/** @import { Edit, LegHands } from "./api.js" */
/** @typedef {LegHands & {deal: import("./hands.js").Deal}} Leg */

/** @type {{gameId: number | null, shownAt: number, version: number, legs: Leg[]} | null} */
let kept = null;

/** @param {LegHands} leg */
const dealIn = ({ hands }) => dealOf(Object.entries(hands));

/** Brings the draft up to date with the game. */
async function refreshed() {
  const found = await fetchLog();
  if (!found) return null;
  const gameId = state().game_id;
  const old = kept?.gameId === gameId && Date.now() - kept.shownAt < KEPT_FOR ? kept.legs : [];
  const legs = found.hands.map((now) => {
    const was = old.find(({ leg }) => leg === now.leg);
    return { ...now, deal: was ? mergedDeal(dealIn(was), was.deal, dealIn(now)) : dealIn(now) };
  });
  kept = { gameId, shownAt: Date.now(), version: found.version, legs };
  return kept;
}

/** @param {() => unknown} back */
export async function openRecount(back) {
  const first = await refreshed();
  if (!first?.legs.length) return;
  let draft = first;
  let number = draft.legs[0].leg;
  const chosen = () => draft.legs.find(({ leg }) => leg === number) ?? draft.legs[0];
  /** @returns {Promise<Edit>} */
  const edit = async () => {
    if (draft.version !== state().version) draft = (await refreshed()) ?? draft;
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
    kept = null;
  };
  /** @param {number} leg */
  const choose = (leg) => {
    number = leg;
  };
  const content = () => {
    draft.shownAt = Date.now();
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
          { onclick: () => preview({ edit, back: show, applied }) },
          t("repair.preview"),
        ),
        h("button", { onclick: back }, t("page.back")),
      ),
    ];
  };
  const show = () => openSheet(t("repair.tickets_title"), content, { sticky: true });
  show();
}
