// Taking a turn: who acts, and the second tap of the moves that need one.

import { badge, dieFace } from "./art.js";
import { h } from "./dom.js";
import { openMissingDie } from "./door.js";
import { complain, game, live, onPhone, state } from "./live.js";
import { send, sendAsSelf } from "./requests.js";
import { closeSheet, openSheet } from "./sheet.js";
import { capital, signed } from "./text.js";

/** @import { Face, MoveWorth, OfferView, StateView } from "./api.js" */
/** @typedef {Partial<MoveWorth> & {action: string, value?: number}} Move */

export function actor() {
  const name = onPhone ? game().turn : state().acting;
  return game().players.find((player) => player.name === name) ?? null;
}

/** @param {string} player */
export const letAct = (player) => send("/api/acting", { player });

export const mayAct = () => !onPhone || !!state().seat?.may_act;

export const mayConfirm = () => !onPhone || !!state().seat?.may_confirm;

export function hints() {
  const found = state().seat?.hints ?? state().odds?.hints;
  return found && found.player === actor()?.name ? found : null;
}

/** The best worth among the moves that have these fields, if hints are on. @param {object} fields */
export function worth(fields) {
  const moves = hints()?.moves ?? [];
  const best = moves.find((move) =>
    Object.entries(fields).every(([key, value]) => Reflect.get(move, key) === value),
  );
  return best && h("small.worth", { class: best === moves[0] && "best" }, signed(best.worth, 1));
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
  if (offer.already_out && onPhone) return complain("the tablet must deal with that die first");
  if (offer.already_out) return openMissingDie(offer.die);
  const whose = offer.roller ? `${offer.roller}'s ` : "";
  const doubt = !offer.sure && ` The camera is not sure: ${offer.doubt}.`;
  const content = () => [
    h(
      ".row",
      dieFace(game().edition, offer.camel, offer.value),
      h("p", "This roll came first and is still waiting.", doubt),
    ),
    h(
      ".row",
      h("button.primary", { onclick: () => andThen(confirmOffer(offer), next) }, "Yes, confirm it"),
      h("button", { onclick: () => chooseOtherRoll(offer, next) }, "It was another roll"),
      !onPhone && h("button", { onclick: () => andThen(dismissOffer(offer), next) }, "Not a roll"),
    ),
  ];
  questionOffer();
  return openSheet(`Confirm ${whose}${offer.camel} ${offer.value}?`, content, { ofTurn: true });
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
      { onclick: () => chosen(face), "aria-label": `${face.camel} ${face.value}` },
      dieFace(edition, face.camel, face.value),
      face.camel !== die && face.camel,
    );
  choose(`What does the ${die} die show?`, () => h(".faces", edition.faces[die].map(button)));
}

/**
 * The offer's picture is not of this roll, so the reader learns nothing from it.
 * @param {OfferView} offer
 * @param {() => unknown} next
 */
function chooseOtherRoll(offer, next) {
  /** @param {Face} face */
  const rolled = (face) => andThen(confirmOffer(offer, { ...face, misread: false }), next);
  choose("Which die?", () =>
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
  choose("Who rolled?", () =>
    game().players.map((player) => h("button", { onclick: () => name(player.name) }, player.name)),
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
      const props = { disabled: !legal.includes(space), "aria-label": `Space ${space}` };
      const note = lying ? h("small", lying === effect ? "lift" : "turn over") : worth(tile);
      return h("button", { ...props, onclick: () => post(tile) }, h("b", space), note);
    };
    const side = edition.tile_sides[Number(effect < 0)];
    choose(`Where does the ${side} tile go?`, () => h(".spaces", edition.tile_spaces.map(button)));
  });

export const choosePartner = () =>
  afterOffers(() =>
    choose(`Whom does ${actor()?.name} partner?`, () =>
      actor()?.may.partner.map((name) => {
        const move = { action: "partner", with: name };
        return h("button", { onclick: () => post(move) }, name, worth(move));
      }),
    ),
  );

/** @param {string} pile */
export function playCard(pile) {
  if (game().options.cards === "paper") return act({ action: "finish", pile });
  return afterOffers(() =>
    choose(`${capital(pile)} pile: which card?`, () =>
      state().seat?.cards_in_hand.map((camel) => {
        const move = { action: "finish", pile, camel };
        return h("button.plain", { onclick: () => post(move) }, badge(camel), worth(move));
      }),
    ),
  );
}
