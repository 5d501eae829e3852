// @ts-nocheck
// The screen that the game is played on, for the table or for one player's phone.

import { badge, icon } from "./art.js";
import { bets, swings } from "./bets.js";
import { doorButton } from "./door.js";
import { h } from "./dom.js";
import { finale, paced, piles } from "./final.js";
import { connect, live, onPhone } from "./live.js";
import { attempt, send } from "./requests.js";
import { menuButton } from "./menu.js";
import { players } from "./players.js";
import { stage } from "./stage.js";
import { pounds } from "./text.js";
import { track } from "./track.js";
import { actor } from "./turn.js";

function headline(game) {
  if (game.over) return "The race is over";
  if (!actor()) return "Roll the next die";
  if (live.state.seat?.name === game.turn) return "Your turn";
  return [h("span.who", actor().name), actor().name === game.turn ? " to play" : ", out of turn"];
}

function header(game) {
  const { can_undo, can_redo, health } = live.state;
  const tool = (name, enabled) =>
    h("button.tool", { onclick: () => send(`/api/${name}`), disabled: !enabled, "aria-label": name }, icon(name));
  const noButton = !health.button.ok && health.camera.ok && health.camera.kind !== "demo";
  return h("header.top",
    h("h1", headline(game)),
    h("span.leg", `Leg ${game.leg}`),
    !onPhone && [
      noButton && h("span.tag.optional", { title: health.button.problem }, "No button: use Confirm or space"),
      doorButton(),
      tool("undo", can_undo),
      tool("redo", can_redo),
    ],
    menuButton());
}

const ownSeat = ({ name, money, cards }) =>
  h("section.panel.own", { "aria-label": "Your seat" },
    h(".row.apart", h("b.who", name), h("b.money", pounds(money))),
    cards.length > 0 && h("p.row.wrap", cards.map((card) => (card.camel ? badge(card.camel, `${card.camel}: ${card.pile}`) : h("span.tag", `${card.pile} card`)))));

export function tableScreen() {
  const { odds, seat } = live.state;
  const game = paced(live.state.game);
  return [
    header(game),
    h("main.table", { key: "table", class: !game.players.length && !game.flagged.length && "race-only" },
      seat && ownSeat({ ...seat, money: game.money[seat.name] ?? seat.money }),
      track(game.edition, game, odds?.landing),
      game.over ? [finale(game), piles(game)] : [stage(), bets()],
      players(game),
      swings()),
  ];
}

export function seatScreen() {
  const { game, setup, seats } = live.state;
  const take = async (name) => (await attempt("/api/seat/take", { name })) && connect();
  const names = game && !setup ? game.players.map((player) => player.name) : [];
  return h("main.page.stack", { key: "seats" },
    h("h1", names.length ? "Take your seat" : setup ? "The next game is being set up" : "Waiting for a game with players"),
    setup && h("p", "If you had a seat and your name is in the new game, you keep it."),
    names.map((name) =>
      h("button.big", { disabled: seats.includes(name), onclick: () => take(name) }, name, seats.includes(name) && " (taken)")));
}
