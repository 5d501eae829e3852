// The roll that the camera has seen, with its picture and what can be done about it.

import { h } from "./dom.js";
import { openMissingDie } from "./door.js";
import { capital, t } from "./language.js";
import { game, onPhone, onTelevision } from "./live.js";
import { rollerOf } from "./news.js";
import { photo } from "./photo.js";
import { dieFace, faceName } from "./pieces.js";
import { chooseRoller, confirmOffer, dismissOffer, mayConfirm, questionOffer } from "./turn.js";

/** @import { OfferView } from "./api.js" */

const atTheTable = !onPhone && !onTelevision;

/** @param {OfferView} offer */
const picture = ({ number }) => photo(`/api/offer/${number}.jpg`, t("offer.picture"));

/** @param {OfferView} offer */
function buttons(offer) {
  const dismiss = () => dismissOffer(offer);
  const notRoll = atTheTable && h("button", { onclick: dismiss }, t("offer.dismiss"));
  if (offer.already_out) {
    const add = () => openMissingDie(offer.die);
    return [atTheTable && h("button.primary", { onclick: add }, t("offer.add_missed")), notRoll];
  }
  const counting = offer.countdown != null;
  const verb = counting
    ? "offer.confirming"
    : offer.sure
      ? "offer.confirm"
      : "offer.confirm_unsure";
  return [
    h(
      "button.primary",
      { onclick: () => confirmOffer(offer), disabled: !mayConfirm() },
      counting && h("i.countdown", { key: offer.number }),
      h("span", t(verb)),
    ),
    counting ? h("button", { onclick: questionOffer }, t("offer.wait")) : notRoll,
  ];
}

/** @param {OfferView} offer */
function reading(offer) {
  const { roller } = offer;
  const other = () => chooseRoller(offer);
  return h(
    ".reading",
    h(".stack.tight", rollerOf(roller), h("strong", capital(faceName(offer)))),
    roller && atTheTable && h("button.quiet.roller", { onclick: other }, t("offer.someone_else")),
  );
}

/** @param {OfferView} offer */
function troubleWith({ already_out, die, doubt_message: doubt }) {
  if (already_out) return t(atTheTable ? "offer.already_out" : "offer.ask_the_table", { die });
  return doubt && t("offer.unsure", { doubt });
}

/** @param {OfferView[]} offers */
export function offerCard([offer, ...queued]) {
  const trouble = troubleWith(offer);
  const waiting = t("offer.queued", { faces: queued.map(faceName) });
  return h(
    ".offer",
    { key: `offer-${offer.number}`, class: trouble && "unsure", "data-offer": offer.number },
    h(".seen", dieFace(game().edition, offer), atTheTable && picture(offer)),
    reading(offer),
    trouble && h("p.trouble", trouble),
    !onTelevision && h(".row.fill.answers-to-roll", buttons(offer)),
    queued.length > 0 && !onPhone && h("p.faint", waiting),
  );
}
