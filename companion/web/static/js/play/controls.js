// What a screen can do on a turn. The table and a phone each bring their own, and share the rest.

import { game, state } from "../core/live.js";
import { post, sendAsSeen } from "../core/requests.js";

/** @import { Face, OfferView, Posts, StateView } from "../core/api.js" */
/** @import { Unversioned } from "../core/requests.js" */
/** @typedef {Unversioned<Posts["/api/actions"]["body"]>} Move */
/**
 * @typedef {object} Controls
 * @property {"/api" | "/api/seat"} base of the routes that take its moves
 * @property {() => string | null} player whose move a tap would be
 * @property {() => boolean} mayAct
 * @property {() => boolean} mayConfirm the roll on offer
 * @property {() => string[] | null} cards the finish cards that it holds; null for paper ones
 * @property {(offer: OfferView) => Promise<StateView | null>} [dismiss]
 * @property {(die: string) => unknown} [addMissedRoll] for a die that is out already
 * @property {boolean} [beforeRoll] its move was made before the rolls that wait
 */

/** @param {Controls} controls */
export const actor = ({ player }) => game().players.find(({ name }) => name === player()) ?? null;

/** A computer's roll is anybody's to make, once it has asked for it. */
export const isTimeToRoll = () => ["rolling", null].includes(state().computer_is);

/** @param {Controls} controls */
export const mayRoll = (controls) => (state().computer_is ? isTimeToRoll() : controls.mayAct());

/**
 * @param {Controls} controls
 * @param {OfferView} offer
 * @param {Partial<Face> & {misread?: boolean}} [changes]
 */
export const confirmOffer = ({ base }, offer, changes) =>
  sendAsSeen(`${base}/offer/confirm`, { offer: offer.number, ...changes });

/** Keeps a countdown from confirming the offer while someone is dealing with it. @param {Pick<Controls, "base">} controls */
export function questionOffer({ base }) {
  const [offer] = state().offers;
  // If the roll has been dealt with meanwhile, there is nothing to complain of.
  if (offer?.countdown != null)
    post(`${base}/offer/question`, { offer: offer.number }).catch(() => {});
}
