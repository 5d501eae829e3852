// The result: a podium, and where each player's money came from.

import { h } from "../core/dom.js";
import { capital, colour, gain, number, pounds, t, term } from "../core/language.js";
import { keepsScore } from "../core/live.js";
import { range } from "../core/range.js";
import { camel } from "./art/camel.js";
import { symbol } from "./art/symbols.js";
import { figure } from "./explain.js";
import { named } from "./pieces.js";
import { table } from "./sheet.js";

/** @import { CardView, Finisher, GameView, Sources } from "../core/api.js" */
/** @import { Looks } from "./pieces.js" */
/** @typedef {{place: number, who: unknown, label: unknown}} Step */

/** @type {Array<keyof Sources>} */
const SOURCES = ["start", "tickets", "rolls", "tile", "partner", "cards", "spared", "by_hand"];

const CONFETTI = h(
  ".confetti",
  range(1, 22).map((n) =>
    h(`i.seat-${n % 12}`, {
      style: `left:${(n * 37) % 97}%;animation-delay:${1 + ((n * 7) % 20) / 8}s`,
    }),
  ),
);

/** The winner stands in the middle. @param {Step[]} steps */
const podium = (steps) =>
  h(
    "ol.podium",
    steps.map(({ place, who, label }) =>
      h(
        `li.place-${place}`,
        { style: `order:${[2, 1, 3][place - 1]}` },
        who,
        h(".block", figure("b.place", t("explain.rank", { place }), number(place)), label),
      ),
    ),
  );

/** @param {Finisher} finisher */
const total = ({ name, money }) =>
  figure("b.money", t("explain.money", { player: name, money }), pounds(money));

/** Players who are level share a step. @param {Finisher[]} level @returns {Step} */
const step = (level) => ({
  place: level[0].place,
  who: [
    level[0].place === 1 && h("span.crown", symbol("crown")),
    h(
      ".standing",
      { class: level.length === 1 && "alone" },
      level.map(({ name }) => named(name)),
    ),
  ],
  label: total(level[0]),
});

/** @param {Finisher} one @param {Looks} [looks] */
const placed = (one, looks) => [
  figure("small", t("explain.rank", { place: one.place }), one.place),
  named(one.name, looks),
];

/** @param {Finisher[]} standings @param {Looks} looks */
export function bySource(standings, looks) {
  const used = SOURCES.filter((source) => standings.some(({ sources }) => sources[source]));
  /** @param {keyof Sources} source @param {unknown} shown */
  const explained = (source, shown) =>
    figure(`span.source-${source}`, term("source_meaning", source), shown);
  const rows = standings.map((one) => [
    h(
      "span.row",
      placed(one, looks),
      one.left_in && h("span.tag", t("finale.left_in", { leg: one.left_in })),
    ),
    ...used.map(
      (source) => one.sources[source] !== 0 && explained(source, gain(one.sources[source])),
    ),
    total(one),
  ]);
  const heads = used.map((source) => explained(source, term("source", source)));
  const shown = table([t("players.one"), ...heads, t("finale.total")], rows);
  return h(".by-source", { tabindex: 0 }, shown);
}

/** @param {CardView} card one that has been scored @param {boolean} withCoins */
export function cardOutcome({ player, pile, camel, amount = 0, change = 0, ...card }, withCoins) {
  const [right, wrong] = withCoins ? ["cards.right", "cards.wrong"] : ["cards.won", "cards.lost"];
  const code = card.void ? "cards.void" : amount > 0 ? right : change ? wrong : "cards.spared";
  return t(code, { player, pile, camel, amount: Math.abs(change) });
}

/** @param {Pick<GameView, "winners" | "money">} game */
export const verdict = ({ winners, money }) =>
  t("finale.winner", { players: winners, count: winners.length, amount: money[winners[0]] });

/** @param {GameView} game */
export function results(game) {
  const { standings, ranking } = game;
  const steps = keepsScore(game)
    ? [...new Set(standings.map(({ place }) => place))]
        .filter((place) => place <= 3)
        .map((place) => step(standings.filter((one) => one.place === place)))
    : ranking.slice(0, 3).map((name, n) => ({
        place: n + 1,
        who: camel(name, n === 0),
        label: h("b", capital(colour(name))),
      }));
  const others = standings
    .filter(({ place }) => place > 3)
    .map((one) => h("li.row", placed(one), total(one)));
  return h(
    "section.panel.results",
    { "aria-label": t("finale.title"), "data-fit": true, tabindex: 0 },
    CONFETTI,
    h(".victory", podium(steps), others.length > 0 && h("ol.others", others)),
  );
}
