// @ts-nocheck
// One stored game: its replay and, once it is finished, its review.

import { changing, h, redraw } from "./dom.js";
import { live } from "./live.js";
import { ask, attempt } from "./requests.js";
import { pageHeader } from "./menu.js";
import { chart, raceChart } from "./odds.js";
import { capital, percent, pounds, signed } from "./text.js";
import { track } from "./track.js";

let shown = null;

export async function enterGame(id, signal) {
  const own = (shown = { id, replay: null, review: null, step: 0 });
  own.replay = await attempt(`/api/games/${id}`);
  if (!own.replay) return;
  own.step = own.replay.frames.length - 1;
  redraw();
  own.review = await ask(`/api/games/${id}/review`, undefined, { signal }).catch((refusal) => refusal);
  redraw();
}

const goTo = (step) => changing(() => (shown.step = step));

function replay({ edition, frames }) {
  const { step } = shown;
  const frame = frames[step];
  return [
    track(edition, frame),
    h("section.panel.stack",
      h(".row",
        h("button", { disabled: !step, onclick: goTo(step - 1), "data-repeats": true, "aria-label": "Step back" }, "‹"),
        h("input.grow", {
          type: "range", min: 0, max: frames.length - 1, value: step, "aria-label": "Moment in the game",
          oninput: changing((event) => (shown.step = Number(event.target.value))),
        }),
        h("button", { disabled: step === frames.length - 1, onclick: goTo(step + 1), "data-repeats": true, "aria-label": "Step forward" }, "›")),
      h(".row.wrap.apart",
        h("b", { "aria-live": "polite" }, `Leg ${frame.of_leg}: ${frame.words}`),
        h(".row.wrap", Object.entries(frame.money).map(([name, money]) => h("span.tag", `${name} ${pounds(money)}`))))),
  ];
}

function moneyChart(timeline, size) {
  const series = Object.keys(timeline[0].money).map((name, seat) =>
    ({ colour: `seat-${seat}`, label: [...name].slice(0, 9).join(""), values: timeline.map((moment) => moment.money[name]) }));
  const all = series.flatMap((line) => line.values);
  const bounds = { top: Math.max(5, ...all), bottom: Math.min(0, ...all), unit: pounds };
  return chart("Each player's money over the game", series, timeline.map((moment) => moment.leg), { ...bounds, ...size });
}

function verdict([name, { winnings, judgement, luck, best, costliest }]) {
  const moment = (label, decision, words) =>
    decision && h("button.moment", { onclick: goTo(decision.step) },
      h("small", `${label}, in leg ${decision.leg}`), `${capital(decision.words)}: ${words(decision)}`);
  return h("section.panel.stack",
    h(".row.apart", h("h3.who", name), h("b.money", signed(winnings))),
    h("p", "Judgement ", h("b", signed(judgement, 1)), ", luck ", h("b", signed(luck, 1))),
    moment("Best", best, (d) => `worth ${signed(d.worth, 1)}`),
    moment("Costliest", costliest, (d) => `${d.cost.toFixed(1)} less than “${d.instead}”`));
}

function review(edition, { timeline, turning_point: turn, players, assumptions }) {
  const size = { width: 440, height: 150, marker: shown.step };
  const verdicts = Object.entries(players).sort(([, a], [, b]) => b.winnings - a.winnings);
  return [
    h(".columns",
      h("section.panel.stack", h("h2", "Chance to win the race"), raceChart(edition.racers, timeline, size)),
      verdicts.length > 0 && h("section.panel.stack", h("h2", "Money"), moneyChart(timeline, size))),
    turn && h("button.moment", { onclick: goTo(turn.step) }, h("small", `The roll that turned the race, in leg ${turn.leg}`),
      `${turn.words}: ${turn.camel} goes from ${percent(turn.from)} to ${percent(turn.to)}`),
    h(".verdicts", verdicts.map(verdict)),
    verdicts.length > 0 && h("p.faint", `Judgement is what a player's moves were worth as they were made; luck is the rest. ${assumptions}`),
  ];
}

export function gameScreen() {
  const { id, replay: game, review: found } = shown;
  const resume = async () => (await attempt(`/api/games/${id}/resume`, {})) && (location.hash = "");
  return [
    pageHeader("A past game"),
    h("main.page.stack", { key: "game" }, game && [
      replay(game),
      found?.timeline ? review(game.edition, found) : h("p.faint", found ? `${capital(found.error)}.` : "Reviewing…"),
      h(".row.wrap",
        h("a.button", { href: `/api/games/${id}/record.jsonl`, download: true }, "Export JSON Lines"),
        h("a.button", { href: `/api/games/${id}/record.csv`, download: true }, "Export CSV"),
        Number(id) !== live.state.game_id && h("button", { onclick: resume }, "Put this game on the table")),
    ]),
  ];
}
