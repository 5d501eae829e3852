// A die that is tapped: a roll by hand, or a correction of what the camera saw.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, state } from "../core/live.js";
import { dieFace, faceName } from "../widgets/pieces.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";
import { confirmOffer, questionOffer } from "./controls.js";
import { chooseFace, sendMove } from "./move-sheets.js";

/** @import { Face, OfferView } from "../core/api.js" */
/** @import { Controls } from "./controls.js" */

/**
 * Whether a die that is tapped may well be an earlier roll, and no correction of this one.
 * @param {OfferView} offer
 * @param {OfferView | undefined} seen what was on offer at the first tap
 */
const mayBeLater = (offer, seen) =>
  offer.number !== seen?.number ||
  offer.already_out ||
  offer.doubt_message?.code === "doubt.game_changed";

/**
 * @param {Controls} controls
 * @param {OfferView} offer
 * @param {Face} face that was tapped
 * @param {string | null} player who rolled it, if it was an earlier roll
 */
function askWhichRoll(controls, offer, face, player) {
  const faces = { tapped: faceName(face), seen: faceName(offer) };
  const first = { ...controls, player: () => player, beforeRoll: true };
  const twoRolls = () => sendMove(first, { action: "roll", ...face });
  const misread = () => {
    closeSheet();
    return confirmOffer(controls, offer, face);
  };
  const content = () => [
    h(".row", dieFace(game().edition, offer), h("p", t("offer.which_roll", faces))),
    h(
      ".row.wrap",
      h("button", { onclick: twoRolls }, t("offer.two_rolls", faces)),
      h("button", { onclick: misread }, t("offer.one_roll", faces)),
    ),
  ];
  questionOffer(controls);
  openSheet(t("offer.how_many"), content, { ofTurn: true });
}

/**
 * @param {Controls} controls
 * @param {string} die
 */
export function chooseValue(controls, die) {
  questionOffer(controls);
  if (!game().pyramid.includes(die)) return controls.addMissedRoll?.(die);
  const [seen] = state().offers;
  const player = state().picked ?? game().turn;
  return chooseFace(die, (face) => {
    const [offer] = state().offers;
    if (offer && offer.die !== die && mayBeLater(offer, seen))
      return askWhichRoll(controls, offer, face, player);
    closeSheet();
    return offer
      ? confirmOffer(controls, offer, face)
      : sendMove(controls, { action: "roll", ...face });
  });
}
