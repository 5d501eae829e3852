// What a phone's owner holds, which nobody else is shown.

import { h } from "../../core/dom.js";
import { colour, t, term } from "../../core/language.js";
import { bank, openPayouts } from "../../play/payouts.js";
import { holdings, purse } from "../../play/players.js";
import { symbol } from "../../widgets/art/symbols.js";
import { figure } from "../../widgets/explain.js";
import { named } from "../../widgets/pieces.js";

/** @import { GameView, SeatView } from "../../core/api.js" */

/**
 * Each colour: still in the hand, or on which pile.
 * @param {GameView} game
 * @param {SeatView} seat
 * @param {(() => unknown) | null} peek null while they show
 */
function ownCards({ edition }, { cards }, peek) {
  /** @param {string} camel */
  const card = (camel) => {
    const pile = cards.find((one) => one.camel === camel)?.pile;
    const meaning = t(pile ? "seat.card_played" : "seat.card_held", { camel, pile });
    const props = { role: "img", "aria-label": meaning, class: pile && "played" };
    const words = h("small", pile ? term("pile_short", pile) : colour(camel));
    return figure(`span.own-card.${camel}`, meaning, props, symbol(camel), words);
  };
  if (!cards.length || !peek) return h(".own-cards", edition.racers.map(card));
  return h("button.own-cards", { onclick: peek }, symbol("card"), t("seat.peek"));
}

/** @param {GameView} game @param {SeatView} seat @param {(() => unknown) | null} peek */
export function ownSeat(game, seat, peek) {
  const player = game.players.find(({ name }) => name === seat.name);
  if (!player) return null;
  const onPhones = seat.holds_cards || seat.cards.some((card) => card.camel);
  const account = game.settlement?.accounts[seat.name];
  const held = holdings(player, { cards: !seat.holds_cards });
  const nothing = !held.flat().some(Boolean) && h("small.faint", t("seat.no_tickets"));
  const own = { ...game, money: { [seat.name]: seat.money } }; // nothing is hidden from its owner
  const paid = account && bank(own, { ...account, change: seat.last_change ?? account.change });
  return h(
    "section.panel.own",
    { "aria-label": t("seat.yours") },
    h(".person", named(seat.name), h("span.held", [held, !paid && nothing])),
    paid &&
      h(`button.bank.${paid.kind}`, { onclick: () => openPayouts() }, symbol("coins"), paid.words),
    purse(game, player, "button"),
    onPhones && ownCards(game, seat, peek),
  );
}
