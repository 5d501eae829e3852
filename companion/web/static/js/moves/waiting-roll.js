// The question about a roll that still waits when another move is tapped.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { complain, game, live, state } from "../core/live.js";
import { confirmOffer, questionOffer } from "../play/controls.js";
import { badge, dieFace, faceName } from "../widgets/pieces.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";
import { choiceSheet, chooseFace } from "./choices.js";

/** @import { Face, OfferView, StateView } from "../core/api.js" */
/** @import { Controls } from "../play/controls.js" */
/** @typedef {(controls: Controls) => unknown} Next goes on with a move that a roll held up */

/**
 * The controls of each player who may have moved before the rolls that wait.
 * @param {Controls} controls
 * @returns {Controls[]}
 */
export function earlierMovers(controls) {
  const { picked, offers } = state();
  const atTable = new Set([game().turn, offers[0]?.roller ?? game().turn, picked ?? game().turn]);
  const players = controls.base === "/api" ? [...atTable] : [controls.player()];
  return players.map((player) => ({ ...controls, player: () => player, beforeRoll: true }));
}

/**
 * Deals with the first offer, and then goes on to the move that it held up.
 * @param {Controls} controls
 * @param {Promise<StateView | null>} request
 * @param {Next} next
 * @param {number} [moves] that the request itself makes
 */
export async function andThen(controls, request, next, moves = 1) {
  closeSheet();
  const expected = state().version + moves;
  const picks = [null, state().picked, state().offers[0]?.roller]; // a pick raises no version
  const skipsTurn = moves > 0 && state().offers[0]?.roller !== game().turn;
  const after = await request;
  if (after?.phase !== "racing") return;
  if (skipsTurn && controls.base === "/api")
    return complain(t("offer.whose_move", { player: after.acting }));
  if ([after, state()].some(({ version, picked }) => version > expected || !picks.includes(picked)))
    return complain(t("offer.overtaken"));
  if (!controls.mayAct()) return complain(t("offer.not_next", { player: after.acting }));
  live.seenVersion = after.version;
  next(controls);
}

/**
 * People forget to press, so a waiting roll is dealt with before `next`.
 * @param {Controls} controls
 * @param {Next} next
 */
export function afterOffers(controls, next) {
  const [offer] = state().offers;
  if (!offer) return next(controls);
  const { dismiss, addMissedRoll } = controls;
  const again = () => afterOffers(controls, next);
  if (offer.already_out && addMissedRoll)
    return Promise.resolve(addMissedRoll(offer.die)).then(() => complain(t("offer.sort_first")));
  if (offer.already_out) return complain(t("offer.ask_the_table", { die: offer.die }));
  const doubt = offer.doubt_message && ` ${t("offer.unsure", { doubt: offer.doubt_message })}`;
  /** @param {Controls} mover */
  const moveFirst = (mover, player = mover.player()) =>
    player &&
    !game().options.computers[player] &&
    h("button", { onclick: () => next(mover) }, t("offer.move_first", { player }));
  const movers = earlierMovers(controls);
  const content = () => [
    h(".row", dieFace(game().edition, offer), h("p", t("offer.still_waiting"), doubt)),
    h(
      ".row.wrap",
      h(
        "button.primary",
        { onclick: () => andThen(controls, confirmOffer(controls, offer), again) },
        t("offer.confirm_it"),
      ),
      movers.map((mover) => moveFirst(mover)),
      h("button", { onclick: () => chooseOtherRoll(controls, offer, again) }, t("offer.another")),
      dismiss &&
        h(
          "button",
          { onclick: () => andThen(controls, dismiss(offer), again, 0) },
          t("offer.dismiss"),
        ),
    ),
  ];
  questionOffer(controls);
  const code = offer.roller ? "refused.offer_waiting" : "refused.roll_waiting";
  const title = t(code, { player: offer.roller, face: faceName(offer) });
  return openSheet(title, content, { ofTurn: true });
}

/**
 * The offer's picture is not of this roll, so the reader learns nothing from it.
 * @param {Controls} controls
 * @param {OfferView} offer
 * @param {Next} next
 */
function chooseOtherRoll(controls, offer, next) {
  /** @param {Face} face */
  const rolled = (face) =>
    andThen(controls, confirmOffer(controls, offer, { ...face, misread: false }), next);
  choiceSheet(t("ask.die"), () =>
    game().pyramid.map((die) =>
      h("button.plain", { onclick: () => chooseFace(die, rolled) }, badge(die)),
    ),
  );
}
