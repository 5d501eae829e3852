// @ts-nocheck
// One stored game: its replay and, once it is finished, its review.

import { mark } from "./art/symbols.js";
import { chart, raceChart } from "./chart.js";
import { changing, h, redraw } from "./dom.js";
import { figure } from "./explain.js";
import { capital, gain, percent, pounds, sentence, t } from "./language.js";
import { live } from "./live.js";
import { ask, attempt } from "./requests.js";
import { pageHeader } from "./menu.js";
import { named, token } from "./pieces.js";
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
    track(edition, frame, { names: Object.keys(frame.money) }),
    h("section.panel.stack",
      h(".row",
        h("button", { disabled: !step, onclick: goTo(step - 1), "data-repeats": true, "aria-label": t("review.step_back") }, "‹"),
        h("input.grow", {
          type: "range", min: 0, max: frames.length - 1, value: step, "aria-label": t("review.moment"),
          oninput: changing((event) => (shown.step = Number(event.target.value))),
        }),
        h("button", { disabled: step === frames.length - 1, onclick: goTo(step + 1), "data-repeats": true, "aria-label": t("review.step_forward") }, "›")),
      h(".row.wrap.apart",
        h("b", { "aria-live": "polite" }, t("review.frame", { leg: frame.of_leg, action: frame.message })),
        h(".row.wrap", Object.entries(frame.money).map(([name, money]) => figure("span.tag.named", t("explain.money", { player: name, money }), token(name, Object.keys(frame.money)), `${name} ${pounds(money)}`))))),
  ];
}

function moneyChart(timeline, marker) {
  const series = Object.keys(timeline[0].money).map((name, seat) =>
    ({ colour: `seat-${seat}`, mark: mark(seat), values: timeline.map((moment) => moment.money[name]) }));
  const all = series.flatMap((line) => line.values);
  const bounds = { top: Math.max(5, ...all), bottom: Math.min(0, ...all), unit: pounds };
  return chart(t("explain.money_chart"), series, timeline.map((moment) => moment.leg), { ...bounds, marker });
}

function verdict([name, { winnings, judgement, luck, best, costliest }], names) {
  const moment = (code, decision, words) =>
    decision && h("button.moment", { onclick: goTo(decision.step) },
      h("small", t(code, { leg: decision.leg })), capital(words(decision)));
  return h("section.panel.stack",
    h(".row.apart", h("h3", named(name, names)), figure("b.money", t("explain.winnings"), gain(winnings))),
    figure("p", t("explain.judgement"), t("review.judgement", { judgement: gain(judgement, 1), luck: gain(luck, 1) })),
    moment("review.best", best, (d) => t("review.worth", { deed: d.message, amount: gain(d.worth, 1) })),
    moment("review.costliest", costliest, (d) => t("review.cost", { deed: d.message, amount: pounds(d.cost, 1), instead: d.instead_message })));
}

function review(edition, { timeline, turning_point: turn, players }) {
  const verdicts = Object.entries(players).sort(([, a], [, b]) => b.winnings - a.winnings);
  return [
    h(".columns",
      h("section.panel.stack", h("h2", t("odds.swings")), raceChart(edition.racers, timeline, shown.step)),
      verdicts.length > 0 && h("section.panel.stack", h("h2", t("review.money")), moneyChart(timeline, shown.step))),
    turn && h("button.moment", { onclick: goTo(turn.step) }, h("small", t("review.turning_roll", { leg: turn.leg })),
      t("review.turned", { action: turn.message, camel: turn.camel, from: percent(turn.from), to: percent(turn.to) })),
    h(".verdicts", verdicts.map((one) => verdict(one, Object.keys(players)))),
  ];
}

export function gameScreen() {
  const { id, replay: game, review: found } = shown;
  const resume = async () => (await attempt(`/api/games/${id}/resume`, {})) && (location.hash = "");
  return [
    pageHeader(t("review.title")),
    h("main.page.stack", { key: "game" }, game && [
      replay(game),
      found?.timeline ? review(game.edition, found) : h("p.faint", found ? sentence(found.message) : t("page.working")),
      h(".row.wrap",
        h("a.button", { href: `/api/games/${id}/record.jsonl`, download: true }, t("review.export_record")),
        h("a.button", { href: `/api/games/${id}/record.csv`, download: true }, t("review.export_csv")),
        Number(id) !== live.state.game_id && h("button", { onclick: resume }, t("review.resume"))),
    ]),
  ];
}
