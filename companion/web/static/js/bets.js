// @ts-nocheck
// The panel of things to do on a turn, with the odds beside each camel.

import { camel } from "./art.js";
import { h } from "./dom.js";
import { live, onPhone } from "./live.js";
import { openPhones } from "./menu.js";
import { bar, movesList, oddsTable, raceChart } from "./odds.js";
import { openSheet, table } from "./sheet.js";
import { PLACES, capital, percent, signed } from "./text.js";
import { act, actor, choosePartner, chooseSpace, hints, mayAct, playCard, worth } from "./turn.js";

function ticket(game, name, odds) {
  const [top, ...under] = game.tickets[name];
  const label = [camel(name), h("span.name", name, h("small", PLACES[game.ranking.indexOf(name)]))];
  if (!game.players.length) return h(`.ticket.${name}`, label);
  const value = odds?.tickets?.[name]?.[top];
  const expected = worth({ action: "ticket", camel: name }) || (value != null && h("small.worth", signed(value, 1)));
  return h(`button.ticket.${name}`, {
    disabled: !actor().may.tickets.includes(name) || !mayAct(),
    onclick: () => act({ action: "ticket", camel: name }),
    "aria-label": top ? `Take the ${name} ${top} ticket` : `No ${name} ticket left`,
  }, label, !odds && under.map((printed) => h("span.under", printed)), h("span.printed", h("b", top ?? "–"), expected));
}

function camelRow(game, name, odds) {
  return h(".camel-row",
    ticket(game, name, odds),
    odds && [
      h(".bars", bar(name, odds.leg?.first[name], "first in the leg"), bar(name, odds.leg?.second[name], "second in the leg")),
      h(".bars", bar(name, odds.race?.winner[name], "wins the race"), bar(name, odds.race?.loser[name], "loses the race")),
    ]);
}

function otherMoves(game) {
  const may = actor()?.may;
  const button = (words, allowed, onclick, fields, name) =>
    h("button", { class: name, disabled: !allowed || !mayAct(), onclick }, words, worth(fields));
  const cardsHere = game.options.cards === "paper" || onPhone;
  const pile = (name) => {
    const count = game.cards.filter((card) => card.pile === name).length;
    const words = h("span", `${capital(name)} card`, count > 0 && h("span.count", count));
    if (!cardsHere) return h("button", { onclick: openPhones }, words, h("small.worth", "on your phone"));
    return button(words, may.finish, () => playCard(name), { pile: name });
  };
  return h(".other-moves",
    h(".row.fill",
      [1, -1].map((effect, side) =>
        button(`${capital(game.edition.tile_sides[side])} ${signed(effect)}`, (may?.tile ?? game.tile_spaces).length,
          () => chooseSpace(effect), { effect }, effect > 0 ? "cheer" : "boo")),
      game.action_kinds.includes("partner") &&
        button("Partner", may.partner.length, choosePartner, { action: "partner" })),
    may && h(".row.fill", pile("winner"), pile("loser")));
}

function details() {
  const { game, odds } = live.state;
  if (!odds?.leg) return h("p", "There are no odds to show just now.");
  const expected = Object.entries(odds.expected ?? {});
  const landing = Object.entries(odds.landing ?? {}).filter(([, chance]) => chance > 0);
  const across = (head, label, pairs, write) =>
    pairs.length > 0 && h(".scroll", { tabindex: 0 },
      table([head, ...pairs.map(([key]) => key)], [[label, ...pairs.map(([, value]) => write(value))]]));
  return [
    oddsTable(game.edition.racers, odds),
    across("Space", "Landed on", landing, percent),
    across("Player", "Expected from this leg", expected, (value) => signed(value, 1)),
    hints() && movesList(hints()),
  ];
}

export function bets() {
  const { game, odds } = live.state;
  const best = hints()?.moves[0];
  return h("section.panel.bets", { "aria-label": "Bets and odds", class: odds && "with-odds" },
    h(".camel-row.heads",
      h("h2", game.players.length ? "Tickets" : "Camels"),
      odds && [
        h("h2", odds.looking_back ? `As leg ${odds.of_leg} began` : "This leg", h("small", "1st / 2nd")),
        h("h2", "The race", h("small", "wins / loses")),
      ]),
    game.edition.racers.map((name) => camelRow(game, name, odds)),
    otherMoves(game),
    best && h("p.hint", `Best, one move ahead: ${best.words}`));
}

let lastChart = null;

export function swings() {
  const { game, odds, game_id } = live.state;
  if (!odds) return null;
  // The chart is of the past, so the old one can stand until the new one comes.
  if (odds.chart) lastChart = { game_id, moments: odds.chart };
  const moments = lastChart?.game_id === game_id && lastChart.moments;
  return h("button.panel.swings", { onclick: () => openSheet("All the odds", details, { wide: true }) },
    h("span.row.apart", h("span.title", "Who wins the race"), h("span.more", "All the odds ›")),
    moments && raceChart(game.edition.racers, moments));
}
