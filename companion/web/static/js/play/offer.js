// The roll that the camera has seen, and what can be done about it.

import { h } from "../core/dom.js";
import { capital, t } from "../core/language.js";
import { game } from "../core/live.js";
import { send } from "../core/requests.js";
import { dieFace, faceName } from "../widgets/pieces.js";
import { confirmOffer } from "./controls.js";
import { rollerOf } from "./news.js";

/** @import { OfferView } from "../core/api.js" */
/** @import { Controls } from "./controls.js" */

/** @param {Controls} controls @param {OfferView} offer */
export function offerButtons(controls, offer) {
  const { dismiss, addMissedRoll } = controls;
  const notRoll = dismiss && h("button", { onclick: () => dismiss(offer) }, t("offer.dismiss"));
  const row = (/** @type {unknown[]} */ ...buttons) => h(".row.fill.answers-to-roll", buttons);
  if (offer.already_out) {
    const onclick = () => addMissedRoll?.(offer.die);
    return row(addMissedRoll && h("button.primary", { onclick }, t("offer.add_missed")), notRoll);
  }
  const wait = () => send(`${controls.base}/offer/question`, { offer: offer.number });
  const counting = offer.countdown != null;
  const verb = offer.sure ? "offer.confirm" : "offer.confirm_unsure";
  return row(
    h(
      "button.primary",
      { onclick: () => confirmOffer(controls, offer), disabled: !controls.mayConfirm() },
      counting && h("i.countdown", { key: offer.number }),
      h("span", t(counting ? "offer.confirming" : verb)),
    ),
    counting ? h("button", { onclick: wait }, t("offer.wait")) : notRoll,
  );
}

/**
 * @param {OfferView[]} offers the first is shown, and the rest are named
 * @param {{picture?: unknown, aside?: unknown, buttons?: unknown, ifOut?: string}} [parts] that the
 *   screen adds; `ifOut` is the code of what to say about a die that is out already
 */
export function offerCard([offer, ...queued], parts = {}) {
  const { picture, aside, buttons, ifOut = "offer.ask_the_table" } = parts;
  const { number, roller, die, doubt_message: doubt } = offer;
  const trouble = offer.already_out ? t(ifOut, { die }) : doubt && t("offer.unsure", { doubt });
  return h(
    ".offer",
    { key: `offer-${number}`, class: trouble && "unsure", "data-offer": number },
    h(".seen", dieFace(game().edition, offer), picture),
    h(
      ".reading",
      h(".stack.tight", rollerOf(roller), h("strong", capital(faceName(offer)))),
      aside,
    ),
    trouble && h("p.trouble", trouble),
    buttons,
    queued.length > 0 && h("p.faint", t("offer.queued", { faces: queued.map(faceName) })),
  );
}
