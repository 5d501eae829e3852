// Taking a turn: who acts, and the second tap of the moves that need one.

import { badge, dieFace } from "./art.js";
import { h } from "./dom.js";
import { live, onPhone, send, sendAsSelf } from "./live.js";
import { openMissingDie } from "./mend.js";
import { closeSheet, openSheet } from "./sheet.js";
import { capital, range, signed } from "./text.js";

let pickedDuring = null; // the offer that was waiting when a player was picked

export function actor() {
  const { game, acting } = live.state;
  return game.players.find((player) => player.name === (onPhone ? game.turn : acting)) ?? null;
}

export function letAct(player) {
  pickedDuring = live.state.offers[0]?.number;
  return send("/api/acting", { player });
}

export const mayAct = () => !onPhone || live.state.seat?.name === live.state.game.turn;

export function hints() {
  const found = live.state.seat?.hints ?? live.state.odds?.hints;
  return found?.player === actor()?.name ? found : null;
}

/** The best worth among the moves that have these fields, if hints are on. */
export function worth(fields) {
  const best = hints()?.moves.find((move) => Object.entries(fields).every(([k, v]) => move[k] === v));
  return best && h("small.worth", { class: best === hints().moves[0] && "best" }, signed(best.worth, 1));
}

export const confirmOffer = (offer, changes = {}) =>
  sendAsSelf("/offer/confirm", { offer: offer.number, ...changes });

export const dismissOffer = (offer) => send("/api/offer/dismiss", { offer: offer.number });

/** Keeps a countdown from confirming the offer while someone is dealing with it. */
export function questionOffer(offer) {
  if (offer?.countdown != null && !onPhone) send("/api/offer/question", { offer: offer.number });
}

/** People forget to press, so a waiting roll is dealt with before `next`. */
function afterOffers(next) {
  const offer = live.state.offers[0];
  if (!offer) return next();
  // A player picked after the die fell was picked for the move that comes next, not for the roll.
  const picked = pickedDuring === offer.number && actor().name;
  const roller = picked ? live.state.game.turn : offer.roller;
  if (offer.already_out) return openMissingDie(offer.die);
  const then = (request) => async () => {
    closeSheet();
    const state = await request();
    if (!state || state.game.over || (onPhone && !mayAct())) return;
    live.seenVersion = state.version;
    if (picked) await letAct(picked);
    afterOffers(next);
  };
  const whose = roller ? `${roller}'s ` : "";
  questionOffer(offer);
  openSheet(`Confirm ${whose}${offer.camel} ${offer.value}?`, () => [
    h(".row", dieFace(live.state.game.edition, offer.camel, offer.value),
      h("p", "This roll came first and is still waiting.", !offer.sure && ` The camera is not sure: ${offer.doubt}.`)),
    h(".row",
      h("button.primary", { onclick: then(() => confirmOffer(offer, { player: roller })) }, "Yes, confirm it"),
      h("button", { onclick: () => chooseDie() }, "It was another roll"),
      !onPhone && h("button", { onclick: then(() => dismissOffer(offer)) }, "Not a roll")),
  ], { ofTurn: true });
}

function post(action) {
  closeSheet();
  return sendAsSelf("/actions", action);
}

export const act = (action) => afterOffers(() => post(action));

function choose(title, buttons) {
  openSheet(title, () => h(".choices", buttons()), { ofTurn: true });
}

function facesOf(edition, die) {
  return (die === "grey" ? edition.crazy : [die]).flatMap((camel) => [1, 2, 3].map((value) => ({ camel, value })));
}

function chooseDie() {
  const button = (die) => h("button.plain", { onclick: () => chooseValue(die, false) }, badge(die));
  choose("Which die?", () => live.state.game.pyramid.map(button));
}

/** A roll by hand, or one in place of the roll on offer. The reader learns only if it `misread`. */
export function chooseValue(die, misread = true) {
  const { edition, pyramid } = live.state.game;
  if (!pyramid.includes(die)) return openMissingDie(die);
  questionOffer(live.state.offers[0]);
  const roll = (face) => {
    const offer = live.state.offers[0];
    if (!offer) return post({ action: "roll", ...face });
    closeSheet();
    return confirmOffer(offer, { ...face, misread });
  };
  choose(`What does the ${die} die show?`, () => h(".faces", facesOf(edition, die).map((face) =>
    h("button.plain", { onclick: () => roll(face), "aria-label": `${face.camel} ${face.value}` },
      dieFace(edition, face.camel, face.value), die === "grey" && face.camel))));
}

export const chooseSpace = (effect) => afterOffers(() => {
  const { game } = live.state;
  const legal = actor()?.may.tile ?? game.tile_spaces;
  const button = (space) => {
    const lift = !actor() && game.tiles[space];
    const tile = { action: "tile", space, effect: lift === effect ? 0 : effect };
    return h("button", { disabled: !legal.includes(space), onclick: () => post(tile), "aria-label": `Space ${space}` },
      h("b", space), lift ? h("small", lift === effect ? "lift" : "turn over") : worth(tile));
  };
  const side = game.edition.tile_sides[Number(effect < 0)];
  choose(`Where does the ${side} tile go?`, () => h(".spaces", range(2, 16).map(button)));
});

export const choosePartner = () => afterOffers(() =>
  choose(`Whom does ${actor().name} partner?`, () => actor().may.partner.map((name) => {
    const action = { action: "partner", with: name };
    return h("button", { onclick: () => post(action) }, name, worth(action));
  })));

export function playCard(pile) {
  const { game, seat } = live.state;
  if (game.options.cards === "paper") return act({ action: "finish", pile });
  const left = game.edition.racers.filter((name) => !seat.cards.some((card) => card.camel === name));
  return afterOffers(() => choose(`${capital(pile)} pile: which card?`, () => left.map((camel) => {
    const action = { action: "finish", pile, camel };
    return h("button.plain", { onclick: () => post(action) }, badge(camel), worth(action));
  })));
}
