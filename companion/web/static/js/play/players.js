// The standings, with what each player holds, or has just been paid.

import { h } from "../core/dom.js";
import { pounds, t } from "../core/language.js";
import { keepsScore, state } from "../core/live.js";
import { symbol } from "../widgets/art/symbols.js";
import { figure, figureAt } from "../widgets/explain.js";
import { computerTag, named, seatClass, ticketChip, token } from "../widgets/pieces.js";
import { bank, payoutsButton } from "./payouts.js";

/** @import { GameView, PlayerView } from "../core/api.js" */

/** @param {string} kind @param {string} meaning @param {unknown[]} looks */
const chip = (kind, meaning, ...looks) =>
  figure(`span.chip.${kind}`, meaning, { role: "img", "aria-label": meaning }, looks);

/** @param {PlayerView} player @param {{cards?: boolean}} [shown] */
export function holdings({ tickets, pyramid_tickets: rolls, cards, partner }, shown = {}) {
  return [
    tickets.map(([camel, printed]) => ticketChip(camel, printed)),
    rolls > 0 && chip("sand", t("explain.rolls", { count: rolls }), symbol("pyramid"), rolls),
    cards > 0 &&
      shown.cards !== false &&
      chip("note", t("explain.cards", { count: cards }), symbol("card"), cards),
    partner &&
      chip("note", t("explain.partner", { other: partner }), symbol("partner"), token(partner)),
  ];
}

/** A balance that explains itself. @param {GameView} game @param {PlayerView} player @param {string} tag */
export function purse(game, { name, if_ended }, tag) {
  const { seat } = state();
  const money = game.money[name] ?? (seat?.name === name ? seat.money : null);
  const rivals = Object.entries(game.money).filter(([other]) => other !== name);
  const leads = rivals.length > 0 && rivals.every(([, theirs]) => theirs < (money ?? 0));
  const has = t(money === null ? "explain.hidden_money" : "explain.money", { player: name, money });
  const due = t("explain.if_ended", { player: name, outcome: bank(game, if_ended).words });
  const meaning = game.over ? has : `${has} ${due}`;
  const shown = money === null ? t("players.hidden_money") : pounds(money);
  return figure(`${tag}.money`, meaning, { class: leads && "leads" }, h("span", shown));
}

/** Until the cards begin to change the totals. @param {GameView} game */
export const justPaid = (game) =>
  game.cards.some((card) => "amount" in card) ? null : game.settlement;

/** @param {GameView} game @param {PlayerView} player */
function tags(game, { name, skipped, away }) {
  const starts =
    !game.over && game.settlement && game.turn === name && game.starting_marker === name;
  return [
    computerTag(game.options.computers[name]),
    away && h("span.tag", t("people.away_tag")),
    starts && h("span.tag", t("players.starts")),
    skipped && !game.over && h("span.tag.skipped", t("players.skipped")),
    game.options.hints_for === name && h("span.tag.helped", t("players.helped")),
  ];
}

/**
 * @typedef {object} Rows
 * @property {string | null} acting
 * @property {(name: string) => unknown} [pick] lets a player act out of turn
 * @property {boolean} [brief] with nothing to tap, and no count of cards
 */

/** @param {GameView} game @param {PlayerView} player @param {Rows} rows */
export function playerRow(game, player, { acting, pick, brief }) {
  const { name } = player;
  const account = justPaid(game)?.accounts[name];
  const paid = account && bank(game, account);
  /** @param {Event} event */
  const picked = (event) => figureAt(event) || pick?.(name);
  const onclick = pick && !game.over && !player.away ? picked : null;
  const below = [
    paid && figure(`span.bank.${paid.kind}`, paid.meaning, paid.words),
    holdings(player, { cards: !paid && !brief }),
  ];
  return h(
    `.player.${seatClass(name)}`,
    {
      class: player.away ? "away" : !game.over && acting === name && "acting",
      "data-player": name,
    },
    h(
      onclick ? "button.person" : ".person",
      { onclick },
      named(name),
      h("span.held", below, tags(game, player)),
    ),
    purse(game, player, brief ? "span" : "button"),
  );
}

/** @param {GameView} game */
export function playersTitle(game) {
  const paid = justPaid(game);
  if (paid) return t("payouts.title", { leg: paid.leg });
  return t(game.over ? "players.with_cards" : "players.title");
}

/** @param {GameView} game @param {() => unknown} [onclick] shows what is to be repaired */
export const provisional = ({ flagged }, onclick) =>
  flagged.length > 0 &&
  h(
    onclick ? "button.provisional" : "p.provisional",
    { onclick },
    t("players.provisional", { count: flagged.length }),
  );

/**
 * @param {GameView} game
 * @param {Rows & {showLog?: () => unknown, abovePayouts?: () => unknown}} rows
 */
export function playersPanel(game, rows) {
  if (!keepsScore(game) && !game.flagged.length) return null;
  const title = playersTitle(game);
  return h(
    "section.panel.players",
    { "aria-label": t("players.title"), class: justPaid(game) && "paid" },
    provisional(game, rows.showLog) ||
      h(".row.apart.heading", h("h2", title), payoutsButton(game, rows.abovePayouts)),
    h(
      ".seats",
      { tabindex: 0, "data-fit": true, class: game.players.length > 5 && "many" },
      game.players.map((player) => playerRow(game, player, rows)),
    ),
  );
}
