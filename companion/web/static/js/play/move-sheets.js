// The second tap of the moves that need one, and the question about a roll that still waits.

import { h } from "../core/dom.js";
import { colour, t } from "../core/language.js";
import { complain, game, hasNoTable, live, state, versionSeen } from "../core/live.js";
import { post, shown } from "../core/requests.js";
import { badge, dieFace, faceName, named, sideOf } from "../widgets/pieces.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";
import { actor, confirmOffer, questionOffer } from "./controls.js";
import { worthOf } from "./hints.js";

/** @import { Face, OfferView, StateView } from "../core/api.js" */
/** @import { Controls, Move } from "./controls.js" */
/** @typedef {(controls: Controls) => unknown} Next goes on with a move that a roll held up */

const NEXT_ROLL = 8000; // ms; by then another player may have rolled, unseen by the camera
const LATE_DISPUTE = 1000; // ms; nobody rolls so soon after a roll has been confirmed

/**
 * By a move's second tap the game's last change counts as seen, so the first is judged too.
 * @param {() => unknown} open its sheet
 * @param {boolean} [isDie] it may have been meant to correct a roll that has just been confirmed
 */
export const firstTap = (open, isDie) => (/** @type {Event} */ event) => {
  const { at, hadOffer } = live.replaced;
  const isLate = isDie && hadOffer && !state().offers.length && event.timeStamp - at < LATE_DISPUTE;
  if (!isLate && versionSeen() === state().version) return open();
  questionOffer(live);
  return complain(t("offer.too_late"));
};

/**
 * A roll that comes while it is open may be the next player's, so no countdown confirms that.
 * @param {string} title
 * @param {() => unknown} buttons
 */
export function choiceSheet(title, buttons) {
  const follow = () => questionOffer(live);
  openSheet(title, () => h(".choices", buttons()), { ofTurn: true, follow });
}

/**
 * The controls of each player who may have moved before the rolls that wait.
 * @param {Controls} controls
 * @returns {Controls[]}
 */
function earlierMovers(controls) {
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
async function andThen(controls, request, next, moves = 1) {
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
function afterOffers(controls, next) {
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
 * A roll may have come since the move's first tap.
 * @param {Controls} controls
 * @param {Move} move
 * @returns {Promise<unknown>}
 */
function sendMove(controls, move) {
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
 * A roll by hand, or the right reading of the roll on offer.
 * @param {Controls} controls
 * @param {Face} face
 * @param {OfferView} [disputed]
 * @returns {unknown}
 */
function enterRoll(controls, face, disputed) {
  const [offer] = state().offers;
  if (!offer) return sendMove(controls, { action: "roll", ...face });
  if (mayBeTwo(offer, face, disputed)) return askWhichRoll(controls, offer, face);
  closeSheet();
  return confirmOffer(controls, offer, face);
}

/** @param {Controls} controls @param {string} die */
export function chooseValue(controls, die) {
  questionOffer(controls);
  if (!game().pyramid.includes(die)) return controls.addMissedRoll?.(die);
  const { number, at } = live.offered;
  const isPrompt = performance.now() - at < NEXT_ROLL;
  const disputed = state().offers.find((offer) => offer.number === number && isPrompt);
  return chooseFace(die, (face) => enterRoll(controls, face, disputed));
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
  return afterOffers(controls, (controls) => {
    /** @param {string} camel */
    const card = (camel) => {
      /** @type {Move} */
      const move = { action: "finish", pile, camel };
      const onclick = () => sendMove(controls, move);
      return h("button.plain", { onclick }, badge(camel), worthOf(controls, move));
    };
    const onclick = () => sendMove(controls, onPaper);
    choiceSheet(t("ask.card", { pile }), () => [
      controls.cards()?.map(card),
      !hasNoTable() && h("button.quiet.on-paper", { onclick }, t("ask.on_paper")),
    ]);
  });
}
