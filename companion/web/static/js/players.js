// @ts-nocheck
// The standings, with what each player holds, or was just paid.

import { symbol } from "./art.js";
import { h } from "./dom.js";
import { live, onPhone } from "./live.js";
import { openLog } from "./log.js";
import { pounds, signed } from "./text.js";
import { actor, letAct } from "./turn.js";

const chip = (name, label, ...words) =>
  h(`span.chip.${name}`, { role: "img", "aria-label": label, title: label }, symbol(name === "sand" ? "pyramid" : name), words);

function paidLine({ kind, camel, printed, amount }) {
  const what = camel ? `${camel} ${printed} ticket` : "pyramid tickets";
  const label = `${kind === "partner" ? "partner's " : ""}${what} pays ${amount}`;
  return chip(camel ?? "sand", label, kind === "partner" && "partner's ", printed && `${printed}: `, signed(amount));
}

function holdings(player) {
  return [
    player.tickets.map(([camel, printed]) => chip(camel, `${camel} ${printed} ticket`, printed)),
    player.pyramid_tickets > 0 && chip("sand", `${player.pyramid_tickets} pyramid tickets`, `×${player.pyramid_tickets}`),
    player.cards > 0 && h("span.chip.note", `${player.cards} card${player.cards > 1 ? "s" : ""}`),
    player.partner && h("span.chip.note", `with ${player.partner}`),
  ];
}

function bank({ change, payout }, hidden) {
  const words = change > 0 ? `takes ${change}` : change < 0 ? `pays ${hidden ? "up to " : ""}${-change}` : "nothing";
  return h("span.bank", { class: change > 0 ? "gain" : change < 0 && "loss" }, words, change !== payout && " (stops at 0)");
}

function playerRow(game, player) {
  const { name } = player;
  const paid = game.settlement?.accounts[name];
  const money = game.money[name] ?? (live.state.seat?.name === name ? live.state.seat.money : null);
  const rank = Object.values(game.money).filter((other) => other > money).length + 1;
  const leads = rank === 1 && new Set(Object.values(game.money)).size > 1;
  const idle = onPhone || game.over;
  return h(idle ? ".player" : "button.player", {
    class: !game.over && actor()?.name === name && "acting",
    onclick: idle ? null : () => letAct(name),
    "data-player": name,
  },
  h("span.who",
    h("b", name),
    !game.over && game.starting_marker === name && h("span.tag", { title: "Holds the starting marker" }, "starts"),
    player.skipped && h("span.tag.skipped", "skipped")),
  h("span.held", paid ? paid.lines.map(paidLine) : holdings(player)),
  h("span.money", { class: leads && "leads" }, money == null ? "£?" : pounds(money)),
  paid ? bank(paid, !(name in game.money)) : h("span.bank", `${signed(player.if_ended.change)} if leg ends`));
}

export function players(game) {
  const flagged = game.flagged.length > 0;
  if (!game.players.length && !flagged) return null;
  const title = game.settlement ? `Leg ${game.settlement.leg} pays` : "Players";
  return h("section.panel.players", { "aria-label": "Players", class: [game.settlement && "paid", game.players.length > 6 && "many"].filter(Boolean).join(" ") },
    flagged
      ? h("button.provisional", { onclick: openLog, disabled: onPhone }, `Money is provisional: ${game.flagged.length} to repair`)
      : h("h2", title, !game.settlement && !onPhone && h("small", "tap one to act out of turn")),
    h(".seats", { tabindex: 0 }, game.players.map((player) => playerRow(game, player))));
}
