// Sending a move that was tapped, unless it may be one that the table has already.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { complain, game, state, versionSeen } from "../core/live.js";
import { post, shown } from "../core/requests.js";
import { confirmOffer, questionOffer } from "../play/controls.js";
import { dieFace, faceName } from "../widgets/pieces.js";
import { closeSheet, confirmSheet, openSheet } from "../widgets/sheet.js";
import { choiceSheet } from "./choices.js";
import { justConfirmed, unlessEchoed } from "./echoes.js";
import { afterOffers, andThen, earlierMovers } from "./waiting-roll.js";

/** @import { Face, OfferView } from "../core/api.js" */
/** @import { Controls, Move } from "../play/controls.js" */

/**
 * A roll may have come since the move's first tap.
 * @param {Controls} controls
 * @param {Move} move
 * @returns {Promise<unknown>}
 */
function postMove(controls, move) {
  closeSheet();
  // Another device may pick another player while this is on its way.
  const player = state().computer_is && !controls.beforeRoll ? state().acting : controls.player();
  const body = { version: versionSeen(), player, before_roll: controls.beforeRoll, ...move };
  return post(`${controls.base}/actions`, body).catch((failure) => {
    if (failure.code !== "offer_waiting" || !state().offers.length) return shown(failure);
    if (state().version !== body.version) return complain(t("offer.overtaken"));
    if (move.action !== "roll") return makeMove(controls, move);
    return enterRoll(controls, { camel: move.camel, value: move.value });
  });
}

/** @param {Controls} controls @param {Move} move */
export const sendMove = (controls, move) =>
  unlessEchoed(controls, move, () => postMove(controls, move));

/** @param {Controls} controls @param {Move} move */
export const makeMove = (controls, move) =>
  afterOffers(controls, (controls) => sendMove(controls, move));

/**
 * Whether a face that is tapped may well be a roll of its own, and no correction of this one.
 * @param {OfferView} offer
 * @param {Face} face
 * @param {OfferView | undefined} disputed at the first tap
 */
function mayBeTwo(offer, face, disputed) {
  const { edition, rolls_left } = game();
  const isSameDie = edition.faces[offer.die].some(({ camel }) => camel === face.camel);
  const isSameFace = offer.camel === face.camel && offer.value === face.value;
  if (offer.overtaken) return true; // any number of rolls may be missing before it
  // Otherwise a die can come again only if the rolls that wait end the leg.
  if (isSameFace || (isSameDie && rolls_left > state().offers.length)) return false;
  if (!isSameDie && state().offers.length > 1) return true; // it may be meant for one behind
  return offer.number !== disputed?.number || offer.already_out;
}

/**
 * @param {Controls} controls
 * @param {OfferView} offer
 * @param {Face} face that was tapped
 */
function askWhichRoll(controls, offer, face) {
  const [tapped, seen] = [faceName(face), faceName(offer)];
  /** @param {Controls} controls */
  const tapIn = (controls) => sendMove(controls, { action: "roll", ...face });
  const enterNext = () => enterRoll(controls, face);
  /** @param {() => unknown} onclick @param {unknown} first @param {unknown} second */
  const two = (onclick, first, second) =>
    h("button", { onclick }, t("offer.two_rolls", { first, second }));
  /** @param {Controls} mover */
  const tappedFirst = (mover, player = mover.player()) =>
    two(() => tapIn(mover), player ? t("offer.face_by", { face: tapped, player }) : tapped, seen);
  const seenFirst = () => andThen(controls, confirmOffer(controls, offer), enterNext);
  const misread = () => {
    closeSheet();
    return confirmOffer(controls, offer, face);
  };
  const movers = earlierMovers(controls);
  const content = () => [
    h(".row", dieFace(game().edition, offer), h("p", t("offer.which_roll", { tapped, seen }))),
    h(
      ".row.wrap",
      movers.map((mover) => tappedFirst(mover)),
      !offer.already_out && two(seenFirst, seen, tapped),
      h("button", { onclick: misread }, t("offer.one_roll", { tapped })),
    ),
  ];
  questionOffer(controls);
  openSheet(t("offer.how_many"), content, { ofTurn: true });
}

/**
 * Only while a computer that was passed over still lacks its roll.
 * @param {Controls} controls
 * @param {Face} face
 */
function askWhoseRoll(controls, face) {
  const { late_rollers, acting } = state();
  if (!late_rollers.length) return sendMove(controls, { action: "roll", ...face });
  /** @param {string | null} player */
  const button = (player) =>
    h("button", { onclick: () => sendMove(controls, { action: "roll", ...face, player }) }, player);
  const title = t("ask.who_rolled", { face: faceName(face) });
  return choiceSheet(title, () => [...late_rollers, acting].map(button));
}

/**
 * It may be meant to correct the last roll.
 * @param {Controls} controls
 * @param {Face} face
 * @param {Parameters<typeof confirmSheet>[1]} why
 */
function askIfNewRoll(controls, face, why) {
  confirmSheet(t("ask.new_roll"), why, t("ask.new_roll_yes"), () => askWhoseRoll(controls, face), {
    ofTurn: true,
  });
}

/**
 * A roll by hand, or the right reading of the roll on offer.
 * @param {Controls} controls
 * @param {Face} face
 * @param {OfferView} [disputed]
 * @returns {unknown}
 */
export function enterRoll(controls, face, disputed) {
  const [offer] = state().offers;
  if (!offer && state().tidying) return askIfNewRoll(controls, face, t("ask.new_roll_why"));
  const last = !offer && justConfirmed(face);
  if (last) return askIfNewRoll(controls, face, t("ask.just_confirmed", { face: faceName(last) }));
  if (!offer) return askWhoseRoll(controls, face);
  if (mayBeTwo(offer, face, disputed)) return askWhichRoll(controls, offer, face);
  closeSheet();
  return confirmOffer(controls, offer, face);
}
