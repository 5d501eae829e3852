// What a leg paid, and why. The sheet stays open as play goes on, so that coins can be counted.

import { h, redraw } from "../core/dom.js";
import { gain, t, term } from "../core/language.js";
import { game, keepsScore, state, usesCoins } from "../core/live.js";
import { get, load } from "../core/requests.js";
import { symbol } from "../widgets/art/symbols.js";
import { figure } from "../widgets/explain.js";
import { badge, named, ticketChip } from "../widgets/pieces.js";
import { openSheet, pick, table } from "../widgets/sheet.js";

/** @import { AccountView, GameView, Line, SettlementView } from "../core/api.js" */

const LEGS_OFFERED = 8;

const COINS = { up: "payouts.takes", down: "payouts.pays", most: "payouts.pays_up_to" };
const COUNTED = { up: "payouts.wins", down: "payouts.loses", most: "payouts.loses_up_to" };

/**
 * What a leg does to a player's money. With coins, the tile's fees have been handed over already.
 * @param {GameView} shown
 * @param {AccountView} account
 */
export function bank(shown, { change, payout, fees }) {
  const mayBeLess = !Object.keys(shown.money).length && !shown.house_rules.includes("allow_debt");
  const [codes, amount] = usesCoins(shown) ? [COINS, change] : [COUNTED, change + fees];
  const even = usesCoins(shown) && fees ? "payouts.no_more" : "payouts.even";
  const code = amount > 0 ? codes.up : amount < 0 ? (mayBeLess ? codes.most : codes.down) : even;
  const spared = change !== payout || (change < 0 && mayBeLess);
  const meaning = [
    t("explain.payout", { amount: gain(payout) }),
    spared && t("explain.spared"),
    fees && t("explain.fees", { amount: fees }),
  ];
  return {
    kind: amount > 0 ? "gain" : amount < 0 ? "loss" : "even",
    words: t(code, { amount: Math.abs(amount) }),
    meaning: meaning.filter(Boolean).join(" "),
  };
}

/** @param {Line[]} lines @param {string} meaning */
function cell(lines, meaning) {
  if (!lines.length) return null;
  const sum = lines.reduce((total, { amount }) => total + amount, 0);
  const tickets = lines.map(({ camel, printed }) => camel && printed && ticketChip(camel, printed));
  const amount = figure(sum > 0 ? "b.gain" : "b.loss", meaning, gain(sum));
  return h("span.paid-for", h("span.stubs", tickets), amount);
}

/** @param {SettlementView} leg */
function columnsOf({ ranking: [first, second], accounts }) {
  /** @param {Line} line @param {...string} camels */
  const on = (line, ...camels) => line.kind === "ticket" && camels.includes(line.camel ?? "");
  /** @param {string} name @param {string} words */
  const head = (name, words) => h("span.row.tight", symbol(name), h("span", words));
  /** @type {Array<[unknown, string, (line: Line) => boolean]>} */
  const columns = [
    [
      badge(first, term("place", 0)),
      t("explain.first", { camel: first }),
      (line) => on(line, first),
    ],
    [
      badge(second, term("place", 1)),
      t("explain.second", { camel: second }),
      (line) => on(line, second),
    ],
    [
      head("ticket", t("payouts.others")),
      t("explain.others"),
      (line) => line.kind === "ticket" && !on(line, first, second),
    ],
    [
      head("pyramid", term("source", "rolls")),
      term("source_meaning", "rolls"),
      (line) => line.kind === "pyramid",
    ],
    [
      head("partner", term("source", "partner")),
      term("source_meaning", "partner"),
      (line) => line.kind === "partner",
    ],
  ];
  const lines = Object.values(accounts).flatMap((account) => account.lines);
  return columns.filter(([, , holds], n) => n < 4 || lines.some(holds));
}

/** What no line accounts for, where anyone has any. @param {SettlementView} leg */
function extraColumns({ accounts }) {
  /** @type {Array<[string, string, (account: AccountView) => number]>} */
  const columns = [
    [term("source", "spared"), term("source_meaning", "spared"), (one) => one.change - one.payout],
    [
      t(usesCoins(game()) ? "payouts.fees_paid" : "payouts.fees"),
      term("source_meaning", "tile"),
      (one) => one.fees,
    ],
  ];
  return columns.filter(([, , amount]) => Object.values(accounts).some(amount));
}

/** @param {SettlementView} leg */
function itemised(leg) {
  const [columns, extras] = [columnsOf(leg), extraColumns(leg)];
  const names = game()
    .players.map(({ name }) => name)
    .filter((name) => Object.keys(leg.accounts).includes(name));
  const rows = names.map((name) => {
    const account = leg.accounts[name];
    const { kind, words, meaning } = bank(game(), account);
    return [
      named(name),
      ...columns.map(([, why, holds]) => cell(account.lines.filter(holds), why)),
      ...extras.map(
        ([, why, amount]) => amount(account) > 0 && figure("b.gain", why, gain(amount(account))),
      ),
      figure(`b.bank.${kind}`, meaning, words),
    ];
  });
  const heads = [
    ...columns.map(([head, why]) => figure("span", why, { role: "img", "aria-label": why }, head)),
    ...extras.map(([head, why]) => figure("span.extra", why, head)),
  ];
  return h(".payouts", table([t("players.one"), ...heads, t("payouts.bank")], rows));
}

/** @param {() => unknown} [above] draws what must stay in view meanwhile */
export async function openPayouts(above) {
  let found = await load("/api/payouts");
  if (!found) return;
  let { version } = state();
  let chosen = found.legs[found.legs.length - 1]?.leg;
  /** @param {number} leg */
  const choose = (leg) => {
    chosen = leg;
  };
  const follow = async () => {
    if (version === state().version) return;
    version = state().version;
    found = await get("/api/payouts").catch(() => found); // a correction may have changed them
    redraw();
  };
  const { game_id } = state();
  const content = () => {
    const legs = found?.legs.slice(-LEGS_OFFERED) ?? [];
    const leg = legs.find((one) => one.leg === chosen) ?? legs[legs.length - 1];
    if (!leg || game_id !== state().game_id) return h("p", t("payouts.none"));
    const choices = legs.map((one) => [
      one.leg,
      legs.length > 4 ? one.leg : t("table.leg", { leg: one.leg }),
    ]);
    return [
      above?.(),
      legs.length > 1
        ? pick(t("repair.which_leg"), choices, leg.leg, choose)
        : h("h3", t("table.leg", { leg: leg.leg })),
      itemised(leg),
      h(
        "p.faint",
        t("payouts.rule"),
        !game().house_rules.includes("allow_debt") && ` ${t("payouts.floor")}`,
      ),
    ];
  };
  openSheet(t("payouts.open"), () => h(".stack", { "data-play-goes-on": true }, content()), {
    wide: true,
    follow,
  });
}

/** @param {GameView} shown @param {() => unknown} [above] */
export const payoutsButton = ({ leg, over, options }, above) =>
  (leg > 1 || over) &&
  keepsScore({ options }) &&
  h(
    "button.open-payouts",
    { onclick: () => openPayouts(above) },
    symbol("coins"),
    t("payouts.open"),
  );
