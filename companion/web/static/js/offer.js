// The roll that the camera has seen, with its picture and what can be done about it.

import { dieFace } from "./art.js";
import { h, redraw } from "./dom.js";
import { openMissingDie } from "./door.js";
import { game, onPhone } from "./live.js";
import { askForPin } from "./pin.js";
import { listed } from "./text.js";
import { chooseRoller, confirmOffer, dismissOffer, mayConfirm, questionOffer } from "./turn.js";

/** @import { OfferView } from "./api.js" */

/** The offer whose picture was refused for want of the PIN. @type {number | null} */
let locked = null;

/** @param {number | null} number */
function lock(number) {
  locked = number;
  redraw();
}

/** @param {OfferView} offer */
function picture({ number }) {
  const unlock = () => askForPin().then(() => lock(null));
  if (locked === number) return !onPhone && h("button.photo", { onclick: unlock }, "Show picture");
  const alt = "The camera's picture of the die";
  return h("img.photo", { src: `/api/offer/${number}.jpg`, alt, onerror: () => lock(number) });
}

/** @param {OfferView} offer */
function buttons(offer) {
  const notRoll = !onPhone && h("button", { onclick: () => dismissOffer(offer) }, "Not a roll");
  if (offer.already_out) {
    const add = () => openMissingDie(offer.die);
    return [!onPhone && h("button.primary", { onclick: add }, "Add a missed roll"), notRoll];
  }
  const counting = offer.countdown != null;
  return [
    h(
      "button.primary",
      { onclick: () => confirmOffer(offer), disabled: !mayConfirm() },
      counting && h("i.countdown", { key: offer.number }),
      h("span", counting ? "Confirming…" : offer.sure ? "Confirm" : "Yes, that's it"),
    ),
    counting ? h("button", { onclick: questionOffer }, "Wait") : notRoll,
  ];
}

/** @param {OfferView} offer */
function roller(offer) {
  const who = h("span.who", offer.roller ? `${offer.roller} rolled` : "Rolled");
  if (!offer.roller || onPhone) return who;
  const other = h("u", `Not ${offer.roller}?`);
  return h("button.quiet.roller", { onclick: () => chooseRoller(offer) }, who, other);
}

/** @param {OfferView} offer */
const named = ({ roller, camel, value }) => `${roller ? `${roller}'s ` : ""}${camel} ${value}`;

/** @param {OfferView[]} offers */
export function offerCard([offer, ...queued]) {
  const trouble = offer.already_out
    ? `The ${offer.die} die is already out. Did we miss a roll or the end of the leg?`
    : !offer.sure && `Not sure: ${offer.doubt}.`;
  const face = dieFace(game().edition, offer.camel, offer.value);
  const reading = h(".row", face, h("strong", `${offer.camel} ${offer.value}`));
  return h(
    ".offer",
    { key: "offer", class: trouble && "unsure", "data-offer": offer.number },
    h(".row", picture(offer), h(".reading", roller(offer), reading)),
    trouble && h("p.trouble", trouble),
    h(".row.fill", buttons(offer)),
    queued.length > 0 && h("p.faint", `Waiting behind it: ${listed(queued.map(named))}`),
  );
}
