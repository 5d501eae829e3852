// "The tickets are wrong": who holds which in this leg, or held which in the last.

import { h } from "./dom.js";
import { dealer, dealOf, handsOf } from "./hands.js";
import { preview } from "./preview.js";
import { openSheet, pick } from "./sheet.js";
import { fetchLog } from "./turns.js";

/** @import { Edit } from "./api.js" */

/** @param {() => unknown} back */
export async function openRecount(back) {
  const found = await fetchLog();
  if (!found?.hands.length) return;
  const legs = found.hands.map((leg) => ({ ...leg, deal: dealOf(Object.entries(leg.hands)) }));
  let [chosen] = legs;
  /** @returns {Edit} */
  const edit = () => ({
    op: "insert",
    index: chosen.index,
    version: found.version,
    action: { action: "recount", of_leg: chosen.leg, hands: handsOf(chosen.deal, chosen.dice_out) },
  });
  /** @param {typeof chosen} leg */
  const choose = (leg) => {
    chosen = leg;
  };
  const choices = legs.map((one) => [one, `Leg ${one.leg}, ${one.settled ? "just paid" : "now"}`]);
  const content = () => [
    legs.length > 1 && pick("Which leg?", choices, chosen, choose),
    dealer(chosen.deal, chosen.dice_out),
    h(
      ".row.fill",
      h("button.primary", { onclick: () => preview({ edit, back: show }) }, "Preview"),
      h("button", { onclick: back }, "Back"),
    ),
  ];
  const show = () => openSheet("Who has which tickets?", content, { sticky: true });
  show();
}
