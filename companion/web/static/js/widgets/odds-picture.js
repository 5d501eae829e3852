// All the odds of a position, as a picture. The exact figure behind any part is a tap away.

import { h } from "../core/dom.js";
import { capital, gain, number, percent, say, t, term } from "../core/language.js";
import { range } from "../core/range.js";
import { raceChart } from "./chart.js";
import { figure } from "./explain.js";
import { badge, named } from "./pieces.js";

/** @import { EditionView, Hints, LegChances, MoveWorth, Odds, RaceChances } from "../core/api.js" */

const MOVES_SHOWN = 5;

/** @param {string} title @param {unknown[]} content */
const part = (title, ...content) => h("section.odds-part", h("h3", title), content);

/** @param {string[]} racers @param {LegChances} leg */
function places(racers, leg) {
  /** @param {string} camel @param {number} n */
  const dot = (camel, n) => {
    const share = leg.places[n][camel];
    const params = { camel, place: term("place", n), chance: percent(share, 1) };
    const meaning = t("explain.leg_place", params);
    const props = { role: "img", "aria-label": meaning, style: `--share:${Math.sqrt(share)}` };
    return figure(`span.dot.${camel}`, meaning, props, share > 0 && h("i"));
  };
  const heads = leg.places.map((_, n) => h("small", term("place", n)));
  const rows = racers.map((camel) => [badge(camel), leg.places.map((_, n) => dot(camel, n))]);
  return h(".dots", h("span"), heads, rows);
}

/**
 * A bar that grows from the middle of its row.
 * @param {string} selector with the class `left` or `right`
 * @param {number} share of the room on its side
 * @param {string} label
 * @param {string} meaning
 */
const wing = (selector, share, label, meaning) =>
  figure(`span.wing.${selector}`, meaning, h("i", { style: `--share:${share}` }), h("b", label));

/** @param {string[]} racers @param {RaceChances} race */
function raceWings(racers, { winner, loser, margin }) {
  const most = Math.max(...Object.values(winner), ...Object.values(loser));
  /** @param {string} camel @param {string} side @param {string} code @param {number} share */
  const bar = (camel, side, code, share) =>
    wing(
      `${side}.${camel}`,
      share / most,
      percent(share),
      t(code, { camel, chance: percent(share, 1) }),
    );
  const rows = racers.map((camel) => [
    bar(camel, "left", "explain.loses_race", loser[camel]),
    badge(camel),
    bar(camel, "right", "explain.wins_race", winner[camel]),
  ]);
  const heads = [h("small.left", t("odds.loses")), h("span"), h("small", t("odds.wins"))];
  const exactness = margin
    ? t("odds.sampled", { points: number(margin * 100, 2) })
    : t("odds.exact");
  return [h(".wings", heads, rows), h("p.faint", exactness)];
}

/** @param {Array<{label: unknown, amount: number, meaning: string}>} rows */
function amounts(rows) {
  const most = Math.max(1, ...rows.map(({ amount }) => Math.abs(amount)));
  return h(
    ".amounts",
    rows.map(({ label, amount, meaning }) => [
      label,
      wing(
        amount < 0 ? "right.down" : "right.up",
        Math.abs(amount) / most,
        gain(amount, 2),
        meaning,
      ),
    ]),
  );
}

/** @param {NonNullable<Odds["tickets"]>} tickets */
function nextTickets(tickets) {
  const rows = Object.entries(tickets).flatMap(([camel, values]) => {
    const printed = Math.max(...Object.keys(values).map(Number));
    const amount = values[printed];
    if (amount === undefined) return [];
    const meaning = t("explain.ticket_worth", { camel, printed, amount: gain(amount, 2) });
    return [{ label: badge(camel), amount, meaning }];
  });
  return rows.length > 0 && part(t("odds.tickets"), amounts(rows));
}

/** @param {Record<string, number>} landing */
function landings(landing) {
  const most = Math.max(0.01, ...Object.values(landing));
  /** @param {number} space */
  const column = (space) => {
    const share = landing[space] ?? 0;
    const meaning = t("explain.landing", { space, chance: percent(share) });
    const props = { role: "img", "aria-label": meaning };
    return figure(
      "span",
      meaning,
      props,
      h("i", { style: `--share:${share / most}` }),
      h("small", space),
    );
  };
  return part(t("odds.landing"), h(".landings", range(1, 16).map(column)));
}

/** @param {Record<string, number>} expected */
function incomes(expected) {
  const rows = Object.entries(expected).map(([player, amount]) => {
    const meaning = t("explain.expected", { player, amount: gain(amount, 2) });
    return { label: named(player), amount, meaning };
  });
  return rows.some(({ amount }) => amount) && part(t("odds.expected"), amounts(rows));
}

/** @param {Hints} hints */
function bestMoves({ moves }) {
  /** @param {MoveWorth} move */
  const row = ({ message, worth }) => ({
    label: h("span.deed", capital(say(message))),
    amount: worth,
    meaning: t("explain.worth", { amount: gain(worth, 2) }),
  });
  const rest = moves.slice(MOVES_SHOWN).map(row);
  return part(
    t("odds.moves"),
    h(".moves", amounts(moves.slice(0, MOVES_SHOWN).map(row))),
    rest.length > 0 &&
      h(
        "details",
        h("summary", t("odds.other_moves")),
        h(".moves", amounts(rest)),
        h("p.faint", t("odds.assumptions")),
      ),
  );
}

/** @param {EditionView} edition @param {Odds} odds */
export function oddsPicture({ racers }, odds) {
  const { leg, race, tickets, landing, expected, chart, hints, looking_back, of_leg } = odds;
  if (!leg) return h("p.faint", t("page.working"));
  return [
    h("p.faint", looking_back && `${t("explain.looking_back", { leg: of_leg })} `, t("odds.tap")),
    h(
      ".odds-picture",
      part(t("odds.places"), places(racers, leg)),
      race && part(t("odds.race"), raceWings(racers, race)),
      tickets && nextTickets(tickets),
      landing && landings(landing),
      chart && chart.length > 1 && part(t("odds.swings"), raceChart(racers, chart)),
      expected && incomes(expected),
      hints && bestMoves(hints),
    ),
  ];
}
