// @ts-nocheck
// The end of the race: the finish cards are turned one by one, and the winner is named.

import { badge, camel, symbol } from "./art.js";
import { h, redraw } from "./dom.js";
import { live, onPhone } from "./live.js";
import { attempt, send } from "./requests.js";
import { closeSheet, openSheet } from "./sheet.js";
import { lastMove, podium } from "./stage.js";
import { capital, listed, pounds, signed } from "./text.js";

const BETWEEN_CARDS = 900; // ms
let turning = { id: null, count: 0, timer: 0 };

/** Cards that the server already knew are still shown one at a time, and the money with them. */
export function paced(game) {
  const id = live.state.game_id;
  if (!game.over) turning = { id, count: 0, timer: 0 };
  const known = game.cards.filter((card) => "amount" in card).length;
  const atOnce = turning.id !== id || game.options.cards === "paper" || matchMedia("(prefers-reduced-motion)").matches;
  if (!game.over || atOnce || turning.count >= known) return game;
  turning.timer ||= setTimeout(() => {
    turning = { ...turning, count: turning.count + 1, timer: 0 };
    redraw();
  }, BETWEEN_CARDS);
  const money = { ...game.money };
  for (const card of game.cards.slice(turning.count)) money[card.player] -= card.change ?? 0;
  const cards = game.cards.map((card, n) => (n < turning.count ? card : { player: card.player, pile: card.pile }));
  return { ...game, money, cards, scored: false, turning: true };
}

function colours(names, index) {
  const reveal = (name) => () => {
    closeSheet();
    send("/api/reveal", { card: index, camel: name });
  };
  return names.map((name) =>
    h(`button.die.${name}`, { onclick: reveal(name), "aria-label": `The card is ${name}` }, symbol(name), h("small", name)));
}

function cardButton(game, card, index) {
  const correct = () =>
    openSheet(`${card.player}'s ${card.pile} card`, () => h(".dice", colours(game.edition.racers, index)), { ofTurn: true });
  if (!card.camel) return h(".card.down", { key: `down ${index}` }, h("span.who", card.player), "?");
  return h(`button.card.${card.camel}`, { key: `up ${index}`, onclick: correct, disabled: onPhone },
    h("span.who", card.player),
    h("span.colour", symbol(card.camel), card.camel),
    "amount" in card && h("b", { title: card.change !== card.amount && "Money stops at 0" }, signed(card.change)));
}

export function piles(game) {
  return h("section.panel.bets.piles", { "aria-label": "Finish cards", tabindex: 0 },
    Object.entries(game.piles).map(([pile, name]) => h(".pile",
      h("h2", game.players.length ? `${capital(pile)} pile` : capital(pile), badge(name)),
      h(".cards", game.cards.map((card, index) => card.pile === pile && cardButton(game, card, index))),
      game.players.length > 0 && !game.cards.some((card) => card.pile === pile) && h("p.faint", "No cards"))));
}

function question(game) {
  if (game.turning || onPhone) return h("p.move", "Turning the cards…");
  const { index, colours: possible, first_of_pile } = game.next_card;
  const card = game.cards[index];
  return h(".stack.reveal",
    h("p.move", `${card.player}'s ${card.pile} card is…`),
    first_of_pile && h("p.faint", `Turn the whole ${card.pile} pile over, so that the first card played is on top.`),
    h(".dice", colours(possible, index)));
}

function victory(game) {
  const { winners, money, ranking } = game;
  const names = winners.length ? listed(winners) : capital(ranking[0]);
  return h(".stack.victory",
    camel(ranking[0]),
    h("p.move", `${names} ${winners.length > 1 ? "share the win" : "wins"}${winners.length ? ` with ${pounds(money[winners[0]])}` : ""}`),
    !onPhone && h(".row.fill",
      h("button.primary", { onclick: () => attempt("/api/setup/rematch", {}) }, "Rematch"),
      h("a.button", { href: `#game/${live.state.game_id}` }, "Review")));
}

export const finale = (game) =>
  h("section.panel.stage", { "aria-label": "The result" },
    h(".now", { "aria-live": "polite", tabindex: 0 },
      game.scored ? victory(game) : [h(".news", lastMove(game), podium(game.settlement)), question(game)]));
