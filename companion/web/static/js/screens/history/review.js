// The review of a finished game: how the chances swung, and how well each player chose.

import { changing, h } from "../../core/dom.js";
import { capital, gain, number, percent, pounds, say, t, term } from "../../core/language.js";
import { turningTitle } from "../../shows/recap.js";
import { mark } from "../../widgets/art/symbols.js";
import { chart, raceChart } from "../../widgets/chart.js";
import { figure } from "../../widgets/explain.js";
import { computerTag, named, seatClass } from "../../widgets/pieces.js";
import { openPuzzles } from "./puzzles.js";

/** @import { Decision, Moment, PlayerReview, Recap, Replay, Review, TurningPoint } from "../../core/api.js" */
/** @import { Looks } from "../../widgets/pieces.js" */
/** @typedef {(step: number) => void} Show */
/**
 * @typedef {object} Reading
 * @property {Show} show
 * @property {Set<string>} graded the players whose grades have been asked for
 * @property {string | null} own the reader, if it is a player
 * @property {Recap["awards"]} awards
 */

/** @type {Array<Decision["grade"]>} */
const GRADES = ["best", "good", "inaccurate", "mistake", "blunder"];

/** It does not say which, since that is the first puzzle. @param {Decision} decision */
const shortfall = ({ message, cost }) =>
  t("review.cost", { deed: message, amount: pounds(cost, 2) });

/**
 * What the computer makes of the move that led to this step.
 * @param {Review} review
 * @param {number} step
 * @param {Set<string>} graded
 */
export function gradeOf({ players }, step, graded) {
  const all = Object.entries(players)
    .filter(([player]) => graded.has(player))
    .flatMap(([player, { decisions }]) => decisions.map((decision) => ({ ...decision, player })));
  const decision = all.find((one) => one.step === step);
  if (!decision) return all.length > 0 && h("p.graded.faint", t("review.assumptions"));
  const { player, grade, cost, instead_message: instead, counted_at: elsewhere } = decision;
  const better = t("review.instead", { player, instead, amount: pounds(cost, 2) });
  return h(
    "p.graded",
    h(`span.grade.${grade}`, term("grade", grade)),
    grade !== "best" && figure("span", t("explain.shortfall"), better),
    elsewhere && h("span.faint", " ", t("review.counted_once")),
  );
}

/**
 * @param {Moment[]} timeline
 * @param {Looks} looks
 * @param {(moment: Moment) => Record<string, number>} figures
 */
const bySeat = (timeline, looks, figures) =>
  Object.keys(timeline[timeline.length - 1].money).map((name) => ({
    colour: `${seatClass(name, looks)}.look-${looks[name]}`,
    mark: mark(looks[name]),
    values: timeline.map((moment) => figures(moment)[name]).filter(Number.isFinite),
  }));

/** @param {string} title @param {unknown} picture */
const panel = (title, picture) => h("section.panel.stack", h("h2", title), picture);

/** @param {Moment[]} timeline @param {Looks} looks @param {number} marker */
function playersCharts(timeline, looks, marker) {
  const legs = timeline.map(({ leg }) => leg);
  const chances = bySeat(timeline, looks, (moment) => moment.chances);
  const money = bySeat(timeline, looks, (moment) => moment.money);
  const all = money.flatMap(({ values }) => values);
  const bounds = { top: Math.max(5, ...all), bottom: Math.min(0, ...all), unit: pounds, marker };
  const scale = { top: 1, unit: percent, marker };
  return [
    panel(t("review.chances"), chart(t("explain.chances_chart"), chances, legs, scale)),
    panel(t("review.money"), chart(t("explain.money_chart"), money, legs, bounds)),
  ];
}

/** @param {PlayerReview} player */
function parts(player) {
  /** @type {Array<"judgement" | "luck" | "rivals" | "other">} */
  const names = ["judgement", "luck", "rivals", "other"];
  const used = names.filter((name) => name !== "other" || Math.abs(player.other) >= 0.05);
  /** @param {typeof names[0]} name */
  const part = (name) =>
    figure(
      "span",
      term("fortune_meaning", name),
      h("small", term("fortune", name)),
      h("b", gain(player[name], 2)),
    );
  return h(".fortunes", used.map(part));
}

/** @param {PlayerReview} player */
function grades({ accuracy, decisions }) {
  if (accuracy === null) return null;
  const counted = GRADES.map((grade) => {
    const count = decisions.filter((one) => one.grade === grade).length;
    return count > 0 && h(`span.grade.${grade}`, `${term("grade", grade)} × ${number(count)}`);
  });
  const score = t("review.accuracy", { accuracy });
  return [figure("p.accuracy", t("explain.accuracy"), score), h(".row.wrap.tight", counted)];
}

/** @param {Replay} replay @param {string} name @param {PlayerReview} player @param {Reading} reading */
function verdict(replay, name, player, { show, graded, awards }) {
  const { winnings, best, costliest, puzzles } = player;
  /** @param {string} code @param {Decision} decision @param {string} words */
  const moment = (code, { step, leg }, words) =>
    h("button.moment", { onclick: () => show(step) }, h("small", t(code, { leg })), capital(words));
  const worth = best && t("review.worth", { deed: best.message, amount: gain(best.worth, 2) });
  const solve = () => openPuzzles(replay, name, puzzles);
  return h(
    "section.panel.stack",
    h(
      ".row.apart",
      h("h3", named(name, replay.looks)),
      figure("b.money", t("explain.winnings"), gain(winnings)),
    ),
    awards[name]?.message &&
      h("p", h("b", say(awards[name].title_message)), " · ", say(awards[name].message)),
    h(".row", computerTag(replay.result?.options.computers[name])),
    parts(player),
    best && moment("review.best", best, `${worth}`),
    graded.has(name)
      ? [
          grades(player),
          costliest && moment("review.costliest", costliest, shortfall(costliest)),
          puzzles.length > 0 && h("button.primary", { onclick: solve }, t("puzzle.open")),
        ]
      : best &&
          h("button.ask", { onclick: changing(() => graded.add(name)) }, t("review.show_grades")),
  );
}

/** @param {TurningPoint | null | undefined} turn @param {number} step @param {Show} show */
export function turningPoint(turn, step, show) {
  if (!turn) return null;
  const { message: action, camel } = turn;
  return h(
    "button.moment",
    { onclick: () => show(turn.step), class: step === turn.step && "shown" },
    h("small", turningTitle(turn)),
    t("review.turned", { action, camel, from: percent(turn.from), to: percent(turn.to) }),
  );
}

/** @param {Replay} replay @param {Review} review @param {number} step @param {Reading} reading */
export function reviewPanels(replay, review, step, reading) {
  const { timeline, players } = review;
  /** @param {[string, PlayerReview]} entry */
  const rank = ([name, { winnings }]) => (name === reading.own ? Infinity : winnings);
  const ranked = Object.entries(players).sort((one, other) => rank(other) - rank(one));
  const [chances, money] = ranked.length ? playersCharts(timeline, replay.looks, step) : [];
  const race = panel(t("odds.swings"), raceChart(replay.edition.racers, timeline, step));
  return [
    h(
      ".verdicts",
      ranked.map(([name, player]) => verdict(replay, name, player, reading)),
    ),
    h(".columns", chances, race, money),
  ];
}
