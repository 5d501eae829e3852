// What a leg paid, and why. The sheet stays open as play goes on, so that coins can be counted.

import { h, redraw } from "../core/dom.js";
import { gain, t, term } from "../core/language.js";
import { game, state } from "../core/live.js";
import { get, load } from "../core/requests.js";
import { symbol } from "../widgets/art/symbols.js";
import { figure } from "../widgets/explain.js";
import { badge, named, ticketChip } from "../widgets/pieces.js";
import { openSheet, pick, table } from "../widgets/sheet.js";

/** @import { AccountView, GameView, Line, SettlementView } from "../core/api.js" */

const LEGS_OFFERED = 8;

/** What passes between a player and the bank. @param {GameView} shown @param {AccountView} account */
export function bank({ money, house_rules }, { change, payout }) {
  const mayBeLess = !Object.keys(money).length && !house_rules.includes("allow_debt");
  const owed = mayBeLess ? "payouts.pays_up_to" : "payouts.pays";
  const code = change > 0 ? "payouts.takes" : change < 0 ? owed : "payouts.even";
  const spared = change !== payout || (change < 0 && mayBeLess) ? ` ${t("explain.spared")}` : "";
  return {
    kind: change > 0 ? "gain" : change < 0 ? "loss" : "even",
    words: t(code, { amount: Math.abs(change) }),
    meaning: t("explain.payout", { amount: gain(payout) }) + spared,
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

/** @param {SettlementView} leg */
function itemised(leg) {
  const columns = columnsOf(leg);
  const rows = game().players.map(({ name }) => {
    const account = leg.accounts[name];
    const { kind, words, meaning } = bank(game(), account);
    return [
      named(name),
      ...columns.map(([, why, holds]) => cell(account.lines.filter(holds), why)),
      figure(`b.bank.${kind}`, meaning, words),
    ];
  });
  const heads = columns.map(([head, why]) =>
    figure("span", why, { role: "img", "aria-label": why }, head),
  );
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
      h("p.faint", t("payouts.rule")),
    ];
  };
  openSheet(t("payouts.open"), content, { wide: true, follow });
}

/** @param {GameView} shown @param {() => unknown} [above] */
export const payoutsButton = ({ leg, over, players }, above) =>
  (leg > 1 || over) &&
  players.length > 0 &&
  h(
    "button.open-payouts",
    { onclick: () => openPayouts(above) },
    symbol("coins"),
    t("payouts.open"),
  );
