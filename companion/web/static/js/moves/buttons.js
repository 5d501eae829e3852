// The buttons for a turn, which the table and the phones share.

import { h } from "../core/dom.js";
import { capital, colour, t, term } from "../core/language.js";
import { game, keepsScore, state } from "../core/live.js";
import { actor, mayRoll } from "../play/controls.js";
import { worthOf } from "../play/hints.js";
import { camel } from "../widgets/art/camel.js";
import { symbol } from "../widgets/art/symbols.js";
import { figure } from "../widgets/explain.js";
import { dieButton, ticketsBeneath, tileName } from "../widgets/pieces.js";
import { firstTap } from "./choices.js";
import { makeMove } from "./sending.js";
import { choosePartner, chooseSpace, chooseValue, playCard } from "./sheets.js";

/** @import { Controls, Move } from "../play/controls.js" */

/**
 * The top ticket of a colour, or in a race without players just its camel.
 * @param {Controls} controls
 * @param {string} name
 */
export function ticketButton(controls, name, { withSymbol = false } = {}) {
  const { tickets, ranking } = game();
  const [printed] = tickets[name];
  const place = term("place", ranking.indexOf(name));
  const placing = figure("small", t("explain.place", { camel: name, place }), place);
  const label = [
    camel(name),
    withSymbol && symbol(name),
    h("span.name", capital(colour(name)), placing),
  ];
  if (!keepsScore(game())) return h(`.ticket.${name}`, label);
  /** @type {Move} */
  const move = { action: "ticket", camel: name };
  const props = {
    disabled: !actor(controls)?.may.tickets.includes(name) || !controls.mayAct(),
    onclick: () => makeMove(controls, move),
    "aria-label": t(printed ? "moves.ticket" : "moves.no_ticket", { camel: name, printed }),
  };
  const prize = printed
    ? figure("b.coin", t("explain.ticket", { camel: name, printed }), printed)
    : h("b", "–");
  return h(
    `button.ticket.${name}`,
    props,
    label,
    h("span.printed", prize, worthOf(controls, move)),
    ticketsBeneath(tickets[name]),
  );
}

/** The dice: for a roll by hand, or to correct the one on offer. @param {Controls} controls */
export function pyramidDice(controls) {
  const { edition, pyramid, rolls_left: count } = game();
  const correcting = state().offers.length > 0;
  /** @param {string} die */
  const button = (die) => {
    const out = !pyramid.includes(die);
    return dieButton(die, {
      class: out && "out",
      disabled:
        !(correcting ? controls.mayConfirm() : mayRoll(controls)) ||
        (out && !controls.addMissedRoll),
      onclick: firstTap(() => chooseValue(controls, die), true),
      "aria-label": t(out ? "moves.die_out" : "moves.die", { die }),
    });
  };
  const title = correcting ? t("stage.correct") : capital(t("stage.pyramid", { count }));
  return h(".pyramid", h("h2", title), h(".dice", edition.dice.map(button)));
}

/**
 * @param {Controls} controls
 * @param {string} selector
 * @param {unknown} words
 * @param {{allowed: unknown, onclick: (event: Event) => unknown, move: Partial<Move>}} details
 */
const moveButton = (controls, selector, words, { allowed, onclick, move }) =>
  h(
    selector,
    { disabled: !allowed || !controls.mayAct(), onclick },
    words,
    worthOf(controls, move),
  );

/** @param {Controls} controls @param {number} effect */
function tileButton(controls, effect) {
  const meaning = t(effect > 0 ? "explain.tile_forward" : "explain.tile_back");
  const words = figure("span", meaning, tileName(game().edition, effect));
  return moveButton(controls, effect > 0 ? "button.cheer" : "button.boo", words, {
    allowed: (actor(controls)?.may.tile ?? game().tile_spaces).length,
    onclick: firstTap(() => chooseSpace(controls, effect)),
    move: { effect },
  });
}

/** @param {Controls} controls @param {string} pile */
function cardButton(controls, pile) {
  const count = game().cards.filter((card) => card.pile === pile).length;
  const lying = count > 0 && figure("span.count", t("explain.pile", { count }), count);
  const words = h("span.row.tight", symbol("card"), term("card", pile), lying);
  const onclick = firstTap(() => playCard(controls, pile));
  return moveButton(controls, "button", words, {
    allowed: actor(controls)?.may.finish,
    onclick,
    move: { pile },
  });
}

/** Tiles, partnership and finish cards. @param {Controls} controls */
export function otherMoves(controls) {
  const may = actor(controls)?.may;
  const partner = {
    allowed: may?.partner.length,
    onclick: firstTap(() => choosePartner(controls)),
    move: /** @type {const} */ ({ action: "partner" }),
  };
  return h(
    ".other-moves",
    h(
      ".row.fill",
      [1, -1].map((effect) => tileButton(controls, effect)),
      game().action_kinds.includes("partner") &&
        moveButton(controls, "button", t("moves.partner"), partner),
    ),
    may &&
      h(
        ".row.fill",
        Object.keys(game().piles).map((pile) => cardButton(controls, pile)),
      ),
  );
}
