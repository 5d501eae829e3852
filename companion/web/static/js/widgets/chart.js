// Line charts of a game's course.

import { h } from "../core/dom.js";
import { percent, t } from "../core/language.js";
import { symbol } from "./art/symbols.js";

/**
 * @typedef {object} Series
 * @property {string} colour a class
 * @property {{props: object}} mark a symbol for the line's end
 * @property {number[]} values of the last points, if it began late
 */
/** @typedef {{top: number, bottom?: number, unit: (value: number) => string, marker?: number}} Scale */

const [WIDTH, HEIGHT, LEFT, RIGHT, MARK] = [440, 150, 40, 420, 13];

/** The lines' ends, pushed apart so that no mark hides another. @param {number[]} heights */
function spread(heights) {
  const ends = heights.map((y, line) => ({ line, y })).sort((one, other) => one.y - other.y);
  ends.forEach((end, n) => {
    end.y = Math.max(end.y, n ? ends[n - 1].y + MARK : MARK / 2);
  });
  return ends.map(({ line, y }, n) => ({
    line,
    y: Math.min(y, HEIGHT - MARK * (ends.length - n)),
  }));
}

/** @param {string} label @param {Series[]} series @param {number[]} legs of each point @param {Scale} scale */
export function chart(label, series, legs, { top, bottom = 0, unit, marker }) {
  /** @param {number} n */
  const x = (n) => LEFT + ((RIGHT - LEFT) * n) / Math.max(legs.length - 1, 1);
  /** @param {number} value */
  const y = (value) => HEIGHT - 16 - ((HEIGHT - 24) * (value - bottom)) / (top - bottom);
  /** @param {string} kind @param {number} n */
  const upright = (kind, n) => h(`path.${kind}`, { d: `M${x(n)} ${y(top)}V${y(bottom)}` });
  const levels = [bottom, top].map((value) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    h("text", { x: LEFT - 4, y: y(value) + 3, "text-anchor": "end" }, unit(value)),
  ]);
  const starts = legs.map(
    (leg, n) =>
      leg !== legs[n - 1] && [
        upright("rule", n),
        h("text", { x: x(n) + 2, y: HEIGHT - 3 }, n ? leg : t("table.leg", { leg })),
      ],
  );
  const lines = spread(series.map(({ values }) => y(values[values.length - 1]))).map((end) => {
    const { colour, mark, values } = series[end.line];
    const d = `M${values.map((value, n) => `${x(n + legs.length - values.length).toFixed(1)} ${y(value).toFixed(1)}`).join("L")}`;
    const size = MARK - 1;
    Object.assign(mark.props, {
      x: RIGHT + 5,
      y: end.y - size / 2,
      width: size,
      height: size,
      class: "end",
    });
    return h(
      `g.${colour}`,
      { key: colour },
      h("path.casing", { d }),
      h("path.series", { d }),
      mark,
    );
  });
  const props = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": label,
    "data-explain": label,
  };
  return h(
    "svg.chart",
    props,
    levels,
    starts,
    marker !== undefined && upright("marker", marker),
    lines,
  );
}

/**
 * @param {string[]} racers
 * @param {Array<{leg: number, winner: Record<string, number>}>} moments
 * @param {number} [marker]
 */
export function raceChart(racers, moments, marker) {
  const series = racers.map((name) => ({
    colour: name,
    mark: symbol(name),
    values: moments.map(({ winner }) => winner[name]),
  }));
  const top = Math.max(0.4, Math.ceil(5 * Math.max(...series.flatMap(({ values }) => values))) / 5);
  const legs = moments.map(({ leg }) => leg);
  return chart(t("explain.race_chart"), series, legs, { top, unit: percent, marker });
}
