// @ts-nocheck
// Odds as bars, charts and tables.

import { badge, symbol } from "./art.js";
import { h } from "./dom.js";
import { table } from "./sheet.js";
import { PLACES, capital, percent, signed } from "./text.js";

export const bar = (name, chance, label) =>
  h(`span.bar.${name}`, { role: "img", "aria-label": `${name} ${label}: ${chance == null ? "working" : percent(chance)}` },
    h("i", { style: `width:${(chance ?? 0) * 100}%` }),
    h("b", chance == null ? "…" : percent(chance)));

/** `series` holds {name, colour, values}; `legs` gives each point's leg. */
export function chart(label, series, legs, { top, bottom = 0, unit, width = 280, height = 96, marker }) {
  const [left, right] = [34, width - (series[0].label ? 70 : 16)];
  const x = (n) => left + ((right - left) * n) / Math.max(legs.length - 1, 1);
  const y = (value) => height - 14 - ((height - 22) * (value - bottom)) / (top - bottom);
  // The lines' labels are pushed apart so that none hides another.
  const ends = series.map((line) => ({ line, y: y(line.values.at(-1)) })).sort((a, b) => a.y - b.y);
  ends.forEach((end, n) => (end.y = Math.max(end.y, n ? ends[n - 1].y + 11 : 6)));
  [...ends].reverse().forEach((end, n) => (end.y = Math.min(end.y, height - 8 - 11 * n)));
  return h("svg.chart", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    [bottom, top].map((value) => [
      h("path.rule", { d: `M${left} ${y(value)}H${right}` }),
      h("text", { x: left - 4, y: y(value) + 3, "text-anchor": "end" }, unit(value)),
    ]),
    legs.map((leg, n) => leg !== legs[n - 1] && [
      h("path.rule", { d: `M${x(n)} ${y(top)}V${y(bottom)}` }),
      h("text", { x: x(n) + 2, y: height - 2 }, n ? leg : `leg ${leg}`),
    ]),
    marker != null && h("path.marker", { d: `M${x(marker)} ${y(top)}V${y(bottom)}` }),
    ends.map(({ line, y: end }) => {
      const d = line.values.map((value, n) => `${n ? "L" : "M"}${x(n).toFixed(1)} ${y(value).toFixed(1)}`).join("");
      const mark = line.label ? null : symbol(line.colour);
      if (mark) Object.assign(mark.props, { x: right + 4, y: end - 5, width: 10, height: 10, class: "end" });
      return h(`g.${line.colour}`, { key: line.colour },
        h("path.casing", { d }),
        h("path.series", { d }),
        mark ?? [h("circle.end", { cx: right + 8, cy: end, r: 4 }), h("text", { x: right + 15, y: end + 3 }, line.label)]);
    }));
}

/** `moments` holds {leg, winner}. */
export function raceChart(racers, moments, size = {}) {
  const series = racers.map((name) => ({ colour: name, values: moments.map((m) => m.winner[name]) }));
  const top = Math.max(0.4, Math.ceil(5 * Math.max(...series.flatMap((line) => line.values))) / 5);
  const legs = moments.map((moment) => moment.leg);
  return chart("How each camel's chance of winning the race has swung", series, legs, { top, unit: percent, ...size });
}

export function oddsTable(racers, { leg, race, tickets }) {
  const margin = race?.margin ? `within ${(race.margin * 100).toFixed(2)} points, 19 times in 20` : "exact";
  const worths = (name) =>
    Object.entries(tickets[name] ?? {}).reverse().map(([printed, worth]) => `${printed}: ${signed(worth, 1)}`).join("  ");
  return [
    h(".scroll", { tabindex: 0 }, table(
      ["Camel", ...PLACES, "Wins race", "Loses race", "Tickets' worth"],
      racers.map((name) => [
        badge(name),
        ...leg.places.map((place) => percent(place[name], 1)),
        ...[race?.winner, race?.loser].map((odds) => (odds ? percent(odds[name], 1) : "…")),
        h("span.spaced", worths(name)),
      ]))),
    h("p.faint", `Places in the leg are exact. ${race ? `The race odds are ${margin}.` : ""}`),
  ];
}

export const movesList = ({ player, moves, assumptions }) => [
  h("h3", `What each move is worth to ${player}`),
  h("ol.moves", moves.map((move) => h("li", h("b", signed(move.worth, 2)), capital(move.words)))),
  h("p.faint", assumptions),
];
