// Taking a turn: who acts, and the second tap of the moves that need one.

import { h } from "./dom.js";
import { openMissingDie } from "./door.js";
import { figure } from "./explain.js";
import { colour, gain, t } from "./language.js";
import { complain, game, live, onPhone, state } from "./live.js";
import { badge, dieFace, faceName, named, sideOf } from "./pieces.js";
import { send, sendAsSelf } from "./requests.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @import { Face, MoveWorth, OfferView, StateView } from "./api.js" */
/** @typedef {Partial<MoveWorth> & {action: string, value?: number}} Move */

export function actor() {
  const name = onPhone ? game().turn : state().acting;
  return game().players.find((player) => player.name === name) ?? null;
}

/** @param {string} player */
export const letAct = (player) => send("/api/acting", { player });

export const mayAct = () => (onPhone ? !!state().seat?.may_act : !state().computer_is);

/** A computer's roll is anybody's to make, once it has asked for it. */
export const isTimeToRoll = () => ["rolling", "held", null].includes(state().computer_is);

export const mayRoll = () => (state().computer_is ? isTimeToRoll() : mayAct());

export const mayConfirm = () => !onPhone || !!state().seat?.may_confirm;

export function hints() {
  const found = state().seat?.hints ?? state().odds?.hints;
  return found && found.player === actor()?.name ? found : null;
}

/** The worth of the advised move with these fields, or else of the one worth most. @param {object} fields */
export function worth(fields) {
  /** @param {MoveWorth} move */
  const fits = (move) =>
    Object.entries(fields).every(([key, value]) => Reflect.get(move, key) === value);
  const advised = hints()?.best.slice(0, 1).find(fits);
  const best = advised ?? hints()?.moves.find(fits);
  if (!best) return null;
  const meaning = t("explain.worth", { amount: gain(best.worth, 2) });
  return figure("small.worth", meaning, { class: advised && "best" }, gain(best.worth, 2));
}

/**
 * @param {OfferView} offer
 * @param {Partial<Face> & {misread?: boolean}} [changes]
 */
export const confirmOffer = (offer, changes) =>
  sendAsSelf("/offer/confirm", { offer: offer.number, ...changes });

/** @param {OfferView} offer */
export const dismissOffer = (offer) => send("/api/offer/dismiss", { offer: offer.number });

/** Keeps a countdown from confirming the offer while someone is dealing with it. */
export function questionOffer() {
  const [offer] = state().offers;
  if (offer?.countdown != null) sendAsSelf("/offer/question", { offer: offer.number });
}

/**
 * @param {string} title
 * @param {() => unknown} buttons
 */
function choose(title, buttons) {
  openSheet(title, () => h(".choices", buttons()), { ofTurn: true });
}

/**
 * Deals with the first offer, and then goes on to the move that it held up.
 * @param {Promise<StateView | null>} request
 * @param {() => unknown} next
 */
async function andThen(request, next) {
  closeSheet();
  const after = await request;
  if (after?.phase !== "racing" || !mayAct()) return;
  live.seenVersion = after.version;
  afterOffers(next);
}

/** People forget to press, so a waiting roll is dealt with before `next`. @param {() => unknown} next */
function afterOffers(next) {
  const [offer] = state().offers;
  if (!offer) return next();
  if (offer.already_out && onPhone) return complain(t("offer.ask_the_table", { die: offer.die }));
  if (offer.already_out) return openMissingDie(offer.die);
  const doubt = offer.doubt_message && ` ${t("offer.unsure", { doubt: offer.doubt_message })}`;
  const content = () => [
    h(".row", dieFace(game().edition, offer), h("p", t("offer.still_waiting"), doubt)),
    h(
      ".row.wrap",
      h(
        "button.primary",
        { onclick: () => andThen(confirmOffer(offer), next) },
        t("offer.confirm_it"),
      ),
      h("button", { onclick: () => chooseOtherRoll(offer, next) }, t("offer.another")),
      !onPhone &&
        h("button", { onclick: () => andThen(dismissOffer(offer), next) }, t("offer.dismiss")),
    ),
  ];
  questionOffer();
  const code = offer.roller ? "refused.offer_waiting" : "refused.roll_waiting";
  const title = t(code, { player: offer.roller, face: faceName(offer) });
  return openSheet(title, content, { ofTurn: true });
}

/** @param {Move} move */
function post(move) {
  closeSheet();
  return sendAsSelf("/actions", move);
}

/** @param {Move} move */
export const act = (move) => afterOffers(() => post(move));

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
  choose(t("ask.face", { die }), () => h(".faces", edition.faces[die].map(button)));
}

/**
 * The offer's picture is not of this roll, so the reader learns nothing from it.
 * @param {OfferView} offer
 * @param {() => unknown} next
 */
function chooseOtherRoll(offer, next) {
  /** @param {Face} face */
  const rolled = (face) => andThen(confirmOffer(offer, { ...face, misread: false }), next);
  choose(t("ask.die"), () =>
    game().pyramid.map((die) =>
      h("button.plain", { onclick: () => chooseFace(die, rolled) }, badge(die)),
    ),
  );
}

/** A roll by hand, or the right reading of the roll on offer. @param {string} die */
export function chooseValue(die) {
  if (!game().pyramid.includes(die)) return openMissingDie(die);
  questionOffer();
  return chooseFace(die, (face) => {
    const [offer] = state().offers;
    closeSheet();
    return offer ? confirmOffer(offer, face) : post({ action: "roll", ...face });
  });
}

/** @param {OfferView} offer */
export function chooseRoller(offer) {
  /** @param {string} player */
  const name = (player) => {
    closeSheet();
    send("/api/offer/roller", { offer: offer.number, player });
  };
  questionOffer();
  choose(t("ask.roller"), () =>
    game().players.map((player) =>
      h("button", { onclick: () => name(player.name) }, named(player.name)),
    ),
  );
}

/** @param {number} effect */
export const chooseSpace = (effect) =>
  afterOffers(() => {
    const { edition, tiles, tile_spaces } = game();
    const legal = actor()?.may.tile ?? tile_spaces;
    /** @param {number} space */
    const button = (space) => {
      const lying = !actor() && tiles[space];
      const tile = { action: "tile", space, effect: lying === effect ? 0 : effect };
      const props = { disabled: !legal.includes(space), "aria-label": t("ask.space", { space }) };
      const note = lying
        ? h("small", t(lying === effect ? "ask.lift" : "ask.turn_over"))
        : worth(tile);
      return h("button", { ...props, onclick: () => post(tile) }, h("b", space), note);
    };
    const side = sideOf(edition, effect);
    choose(t("ask.tile", { side }), () => h(".spaces", edition.tile_spaces.map(button)));
  });

export const choosePartner = () =>
  afterOffers(() =>
    choose(t("ask.partner", { player: actor()?.name }), () =>
      actor()?.may.partner.map((name) => {
        const move = { action: "partner", with: name };
        return h("button", { onclick: () => post(move) }, named(name), worth(move));
      }),
    ),
  );

/** @param {string} pile */
export function playCard(pile) {
  if (game().options.cards === "paper") return act({ action: "finish", pile });
  return afterOffers(() =>
    choose(t("ask.card", { pile }), () =>
      (state().seat?.cards_in_hand ?? game().hand)?.map((camel) => {
        const move = { action: "finish", pile, camel };
        return h("button.plain", { onclick: () => post(move) }, badge(camel), worth(move));
      }),
    ),
  );
}
