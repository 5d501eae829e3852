// The buttons for a turn, which the table and the phones share.

import { camel } from "./art/camel.js";
import { symbol } from "./art/symbols.js";
import { h } from "./dom.js";
import { figure } from "./explain.js";
import { openPhones } from "./joining.js";
import { capital, colour, t, term } from "./language.js";
import { game, onPhone } from "./live.js";
import { dieButton, tileName } from "./pieces.js";
import {
  act,
  actor,
  choosePartner,
  chooseSpace,
  chooseValue,
  mayAct,
  mayConfirm,
  mayRoll,
  playCard,
  worth,
} from "./turn.js";

/** The top ticket of a colour, or in a race without players just its camel. @param {string} name */
export function ticketButton(name) {
  const { tickets, ranking, players } = game();
  const [printed] = tickets[name];
  const place = term("place", ranking.indexOf(name));
  const placing = figure("small", t("explain.place", { camel: name, place }), place);
  const label = [
    camel(name),
    onPhone && symbol(name),
    h("span.name", capital(colour(name)), placing),
  ];
  if (!players.length) return h(`.ticket.${name}`, label);
  const move = { action: "ticket", camel: name };
  const props = {
    disabled: !actor()?.may.tickets.includes(name) || !mayAct(),
    onclick: () => act(move),
    "aria-label": t(printed ? "moves.ticket" : "moves.no_ticket", { camel: name, printed }),
  };
  const prize = printed
    ? figure("b.coin", t("explain.ticket", { camel: name, printed }), printed)
    : h("b", "–");
  return h(`button.ticket.${name}`, props, label, h("span.printed", prize, worth(move)));
}

/** For a roll by hand, or to correct the one on offer. @param {boolean} correcting */
export function dice(correcting) {
  const { edition, pyramid } = game();
  /** @param {string} die */
  const button = (die) => {
    const out = !pyramid.includes(die);
    return dieButton(die, {
      class: out && "out",
      disabled: !(correcting ? mayConfirm() : mayRoll()) || (out && onPhone),
      onclick: () => chooseValue(die),
      "aria-label": t(out ? "moves.die_out" : "moves.die", { die }),
    });
  };
  return h(".dice", edition.dice.map(button));
}

/**
 * @param {string} selector
 * @param {unknown} words
 * @param {{allowed: unknown, onclick: () => unknown, move: object}} details
 */
const moveButton = (selector, words, { allowed, onclick, move }) =>
  h(selector, { disabled: !allowed || !mayAct(), onclick }, words, worth(move));

/** @param {number} effect */
function tileButton(effect) {
  const meaning = t(effect > 0 ? "explain.tile_forward" : "explain.tile_back");
  const words = figure("span", meaning, tileName(game().edition, effect));
  return moveButton(effect > 0 ? "button.cheer" : "button.boo", words, {
    allowed: (actor()?.may.tile ?? game().tile_spaces).length,
    onclick: () => chooseSpace(effect),
    move: { effect },
  });
}

/** @param {string} pile */
function cardButton(pile) {
  const count = game().cards.filter((card) => card.pile === pile).length;
  const lying = count > 0 && figure("span.count", t("explain.pile", { count }), count);
  const words = h("span.row.tight", symbol("card"), term("card", pile), lying);
  if (game().options.cards === "phones" && !onPhone && !game().hand) {
    return h("button", { onclick: openPhones }, words, h("small.worth", t("moves.on_phone")));
  }
  const onclick = () => playCard(pile);
  return moveButton("button", words, { allowed: actor()?.may.finish, onclick, move: { pile } });
}

/** Tiles, partnership and finish cards. */
export function otherMoves() {
  const may = actor()?.may;
  const partner = {
    allowed: may?.partner.length,
    onclick: choosePartner,
    move: { action: "partner" },
  };
  return h(
    ".other-moves",
    h(
      ".row.fill",
      [1, -1].map(tileButton),
      game().action_kinds.includes("partner") && moveButton("button", t("moves.partner"), partner),
    ),
    may && h(".row.fill", Object.keys(game().piles).map(cardButton)),
  );
}
