// The second tap of the moves that need one, and the question about a roll that still waits.

import { h } from "../core/dom.js";
import { colour, t } from "../core/language.js";
import { complain, game, hasNoTable, live, state } from "../core/live.js";
import { sendAsSeen } from "../core/requests.js";
import { badge, dieFace, faceName, named, sideOf } from "../widgets/pieces.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";
import { actor, confirmOffer, questionOffer } from "./controls.js";
import { worthOf } from "./hints.js";

/** @import { Face, OfferView, StateView } from "../core/api.js" */
/** @import { Controls, Move } from "./controls.js" */
/** @typedef {(controls: Controls) => unknown} Next goes on with a move that a roll held up */

/**
 * @param {string} title
 * @param {() => unknown} buttons
 */
export function choiceSheet(title, buttons) {
  openSheet(title, () => h(".choices", buttons()), { ofTurn: true });
}

/**
 * Deals with the first offer, and then goes on to the move that it held up.
 * @param {Controls} controls
 * @param {Promise<StateView | null>} request
 * @param {Next} next
 * @param {number} [moves] that the request itself makes
 */
async function andThen(controls, request, next, moves = 1) {
  closeSheet();
  const expected = state().version + moves;
  const after = await request;
  if (after?.phase !== "racing") return;
  if (Math.max(after.version, state().version) > expected) return complain(t("offer.overtaken"));
  if (!controls.mayAct()) return complain(t("offer.not_next", { player: after.acting }));
  live.seenVersion = after.version;
  afterOffers(controls, next);
}

/**
 * People forget to press, so a waiting roll is dealt with before `next`.
 * @param {Controls} controls
 * @param {Next} next
 */
function afterOffers(controls, next) {
  const [offer] = state().offers;
  if (!offer) return next(controls);
  const { dismiss, addMissedRoll } = controls;
  if (offer.already_out && addMissedRoll) return addMissedRoll(offer.die);
  if (offer.already_out) return complain(t("offer.ask_the_table", { die: offer.die }));
  const doubt = offer.doubt_message && ` ${t("offer.unsure", { doubt: offer.doubt_message })}`;
  const player = state().picked ?? game().turn;
  const isPerson = player && !game().options.computers[player];
  const moveFirst = () => next({ ...controls, player: () => player, beforeRoll: true });
  const content = () => [
    h(".row", dieFace(game().edition, offer), h("p", t("offer.still_waiting"), doubt)),
    h(
      ".row.wrap",
      h(
        "button.primary",
        { onclick: () => andThen(controls, confirmOffer(controls, offer), next) },
        t("offer.confirm_it"),
      ),
      isPerson && h("button", { onclick: moveFirst }, t("offer.move_first", { player })),
      h("button", { onclick: () => chooseOtherRoll(controls, offer, next) }, t("offer.another")),
      dismiss &&
        h(
          "button",
          { onclick: () => andThen(controls, dismiss(offer), next, 0) },
          t("offer.dismiss"),
        ),
    ),
  ];
  questionOffer(controls);
  const code = offer.roller ? "refused.offer_waiting" : "refused.roll_waiting";
  const title = t(code, { player: offer.roller, face: faceName(offer) });
  return openSheet(title, content, { ofTurn: true });
}

/** @param {Controls} controls @param {Move} move */
function sendMove(controls, move) {
  closeSheet();
  // Another device may pick another player while this is on its way.
  const player = state().computer_is ? null : controls.player();
  const timing = { before_roll: controls.beforeRoll };
  return sendAsSeen(`${controls.base}/actions`, { player, ...timing, ...move });
}

/** @param {Controls} controls @param {Move} move */
export const makeMove = (controls, move) =>
  afterOffers(controls, (controls) => sendMove(controls, move));

/**
 * @param {string} die
 * @param {(face: Face) => unknown} chosen
 */
function chooseFace(die, chosen) {
  const { edition } = game();
  /** @param {Face} face */
  const button = (face) =>
    h(
      "button.plain",
      { onclick: () => chosen(face), "aria-label": faceName(face) },
      dieFace(edition, face),
      face.camel !== die && colour(face.camel),
    );
  choiceSheet(t("ask.face", { die }), () => h(".faces", edition.faces[die].map(button)));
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

/**
 * Whether another die that is tapped may well be a roll of its own, and no correction of this one.
 * @param {OfferView} offer
 * @param {OfferView | undefined} seen what was on offer at the first tap
 */
const mayBeTwo = (offer, seen) =>
  offer.sure || offer.number !== seen?.number || offer.already_out || offer.overtaken;

/**
 * @param {Controls} controls
 * @param {OfferView} offer
 * @param {Face} face that was tapped
 * @param {string | null} player who rolled it, if it was an earlier roll
 */
function askWhichRoll(controls, offer, face, player) {
  const faces = { tapped: faceName(face), seen: faceName(offer) };
  const first = { ...controls, player: () => player, beforeRoll: true };
  /** @param {Controls} controls */
  const tapIn = (controls) => sendMove(controls, { action: "roll", ...face });
  const seenFirst = () => andThen(controls, confirmOffer(controls, offer), tapIn);
  const misread = () => {
    closeSheet();
    return confirmOffer(controls, offer, face);
  };
  const content = () => [
    h(".row", dieFace(game().edition, offer), h("p", t("offer.which_roll", faces))),
    h(
      ".row.wrap",
      h(
        "button",
        { onclick: () => tapIn(first) },
        t("offer.two_rolls", { first: faces.tapped, second: faces.seen }),
      ),
      !offer.already_out &&
        h(
          "button",
          { onclick: seenFirst },
          t("offer.two_rolls", { first: faces.seen, second: faces.tapped }),
        ),
      h("button", { onclick: misread }, t("offer.one_roll", faces)),
    ),
  ];
  questionOffer(controls);
  openSheet(t("offer.how_many"), content, { ofTurn: true });
}

/**
 * A roll by hand, or the right reading of the roll on offer.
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
    if (offer && offer.die !== die && mayBeTwo(offer, seen))
      return askWhichRoll(controls, offer, face, player);
    closeSheet();
    return offer
      ? confirmOffer(controls, offer, face)
      : sendMove(controls, { action: "roll", ...face });
  });
}

/** @param {Controls} controls @param {number} effect */
export const chooseSpace = (controls, effect) =>
  afterOffers(controls, (controls) => {
    const { edition, tiles, tile_spaces } = game();
    const legal = actor(controls)?.may.tile ?? tile_spaces;
    /** @param {number} space */
    const button = (space) => {
      const lying = !actor(controls) && tiles[space];
      /** @type {Move} */
      const tile = { action: "tile", space, effect: lying === effect ? 0 : effect };
      const props = { disabled: !legal.includes(space), "aria-label": t("ask.space", { space }) };
      const note = lying
        ? h("small", t(lying === effect ? "ask.lift" : "ask.turn_over"))
        : worthOf(controls, tile);
      return h(
        "button",
        { ...props, onclick: () => sendMove(controls, tile) },
        h("b", space),
        note,
      );
    };
    const side = sideOf(edition, effect);
    choiceSheet(t("ask.tile", { side }), () => h(".spaces", edition.tile_spaces.map(button)));
  });

/** @param {Controls} controls */
export const choosePartner = (controls) =>
  afterOffers(controls, (controls) =>
    choiceSheet(t("ask.partner", { player: actor(controls)?.name }), () =>
      actor(controls)?.may.partner.map((name) => {
        /** @type {Move} */
        const move = { action: "partner", with: name };
        return h(
          "button",
          { onclick: () => sendMove(controls, move) },
          named(name),
          worthOf(controls, move),
        );
      }),
    ),
  );

/** @param {Controls} controls @param {string} pile */
export function playCard(controls, pile) {
  /** @type {Move} */
  const onPaper = { action: "finish", pile };
  if (!controls.cards()) return makeMove(controls, onPaper);
  /** @param {string} camel */
  const card = (camel) => {
    /** @type {Move} */
    const move = { action: "finish", pile, camel };
    return h(
      "button.plain",
      { onclick: () => sendMove(controls, move) },
      badge(camel),
      worthOf(controls, move),
    );
  };
  const paper = h(
    "button.quiet.on-paper",
    { onclick: () => sendMove(controls, onPaper) },
    t("ask.on_paper"),
  );
  return afterOffers(controls, (controls) =>
    choiceSheet(t("ask.card", { pile }), () => [
      controls.cards()?.map(card),
      !hasNoTable() && paper,
    ]),
  );
}
