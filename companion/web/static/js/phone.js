// A player's phone: a controller, with every move on one screen.

import { symbol } from "./art/symbols.js";
import { finale } from "./ceremony.js";
import { changing, h, redraw } from "./dom.js";
import { figure } from "./explain.js";
import { headline, liveTrack } from "./headline.js";
import { helpButton } from "./help.js";
import { hintLine, hintsButton } from "./hints.js";
import { colour, t, term } from "./language.js";
import { connect, state } from "./live.js";
import { languagePicker, menuButton } from "./menu.js";
import { dice, otherMoves, ticketButton } from "./moves.js";
import { news } from "./news.js";
import { chanceBars, chanceHeads } from "./odds.js";
import { offerCard } from "./offer.js";
import { bank, openPayouts } from "./payouts.js";
import { named, people, seatClass } from "./pieces.js";
import { piles } from "./piles.js";
import { holdings, players, purse } from "./players.js";
import { results } from "./podium.js";
import { attempt } from "./requests.js";
import { pyramidTitle } from "./stage.js";

/** @import { GameView, SeatView } from "./api.js" */

const BUZZ = 120; // ms
const PEEK = 4000; // ms for which played cards show; a neighbour could read them
let peeking = false;
let wasMyTurn = true;

function seatScreen() {
  const { game, setup, seats, lost_seat: lost } = state();
  /** @param {string} name */
  const seat = (name) => {
    const onclick = async () => (await attempt("/api/seat/take", { name })) && connect();
    const taken = seats.includes(name);
    return h(
      "button.big.seat",
      { disabled: taken, onclick },
      named(name),
      taken && h("small", t("seat.taken")),
    );
  };
  const names = game && !setup ? people(game) : [];
  return h(
    "main.page.stack",
    { key: "seats" },
    h("h1", t(names.length ? "seat.take" : setup ? "seat.next_game" : "seat.waiting")),
    lost && h("p.trouble", { role: "alert" }, t("seat.lost", { player: lost })),
    setup && h("p", t("seat.kept")),
    names.map(seat),
    languagePicker(),
  );
}

/** Each colour: still in the hand, or on which pile. @param {GameView} game @param {SeatView} seat */
function ownCards({ edition }, { cards }) {
  /** @param {string} camel */
  const card = (camel) => {
    const pile = cards.find((one) => one.camel === camel)?.pile;
    const meaning = t(pile ? "seat.card_played" : "seat.card_held", { camel, pile });
    const props = { role: "img", "aria-label": meaning, class: pile && "played" };
    const words = h("small", pile ? term("pile_short", pile) : colour(camel));
    return figure(`span.own-card.${camel}`, meaning, props, symbol(camel), words);
  };
  if (!cards.length || peeking) return h(".own-cards", edition.racers.map(card));
  const peek = () => {
    peeking = true;
    setTimeout(
      changing(() => {
        peeking = false;
      }),
      PEEK,
    );
    redraw();
  };
  return h("button.own-cards", { onclick: peek }, symbol("card"), t("seat.peek"));
}

/** @param {GameView} game @param {SeatView} seat */
function ownSeat(game, seat) {
  const player = game.players.find(({ name }) => name === seat.name);
  if (!player) return null;
  const onPhones = game.options.cards === "phones";
  const account = game.settlement?.accounts[seat.name];
  const held = holdings(player, { cards: !onPhones });
  const nothing = !held.flat().some(Boolean) && h("small.faint", t("seat.no_tickets"));
  const own = { ...game, money: { [seat.name]: seat.money } }; // nothing is hidden from its owner
  const paid = account && bank(own, { ...account, change: seat.last_change ?? account.change });
  return h(
    "section.panel.own",
    { "aria-label": t("seat.yours") },
    h(".person", named(seat.name), h("span.held", paid ? null : [held, nothing])),
    paid && h(`button.bank.${paid.kind}`, { onclick: openPayouts }, symbol("coins"), paid.words),
    purse(game, player, "button"),
    onPhones && ownCards(game, seat),
  );
}

/** @param {GameView} game */
function controls(game) {
  const { offers, odds } = state();
  /** @param {string} name */
  const column = (name) => h(".camel-column", ticketButton(name), odds && chanceBars(name, odds));
  return [
    h(
      ".now.panel",
      { "aria-live": "polite", tabindex: 0, "data-fit": true },
      offers.length ? offerCard(offers) : [news(game), hintLine()],
    ),
    h(
      "section.controls",
      { "aria-label": t("help.title") },
      h(
        ".camel-columns",
        { class: odds && "with-odds" },
        odds && h(".camel-column.heads", h("span"), chanceHeads(odds)),
        game.edition.racers.map(column),
      ),
      h(".pyramid", h("h2", pyramidTitle()), dice(offers.length > 0)),
      otherMoves(),
    ),
  ];
}

/** @param {GameView | null} game */
export function phoneScreen(game) {
  const { seat } = state();
  if (!seat || !game) return seatScreen();
  if (seat.may_act && !wasMyTurn) navigator.vibrate?.(BUZZ);
  wasMyTurn = seat.may_act;
  const header = h("header.top.in-hand", headline(game), hintsButton(), helpButton(), menuButton());
  if (game.over) {
    const panels = game.scored
      ? [results(game), finale(game)]
      : [finale(game), piles(game), players(game)];
    return [header, h("main.table", { key: "table", "data-live": true }, liveTrack(game), panels)];
  }
  const props = { key: "controller", class: seat.may_act && "my-turn", "data-live": true };
  return [
    header,
    h(
      `main.controller.${seatClass(seat.name)}`,
      props,
      liveTrack(game),
      controls(game),
      ownSeat(game, seat),
    ),
  ];
}
