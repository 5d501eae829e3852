// One stored game: its result, its replay and, once it is finished, its review.

import { changing, h, redraw } from "./dom.js";
import { figure } from "./explain.js";
import { winnersWords } from "./headline.js";
import { capital, gain, pounds, sentence, t, term } from "./language.js";
import { state } from "./live.js";
import { pageHeader } from "./menu.js";
import { badge, named, token } from "./pieces.js";
import { cardOutcome } from "./piles.js";
import { bySource } from "./podium.js";
import { ask, attempt } from "./requests.js";
import { gradeOf, reviewPanels } from "./review.js";
import { track } from "./track.js";

/** @import { GameView, Refusal, Replay, Review } from "./api.js" */
/** @typedef {{id: number, step: number, replay?: Replay, review?: Review, refusal?: Refusal}} Visit */

/** @type {Visit} */
let shown = { id: 0, step: 0 };

/** @param {number} id @param {AbortSignal} signal */
export async function enterGame(id, signal) {
  /** @type {Visit} */
  const own = { id, step: 0 };
  shown = own;
  own.replay = await attempt(`/api/games/${id}`);
  if (!own.replay) return;
  own.step = own.replay.frames.length - 1;
  redraw();
  try {
    own.review = await ask(`/api/games/${id}/review`, undefined, { signal });
  } catch (refusal) {
    own.refusal = /** @type {Refusal} */ (refusal);
  }
  redraw();
}

/** @param {number} step */
function goTo(step) {
  shown.step = step;
  redraw();
}

/** @param {number} step */
function bringIntoView(step) {
  goTo(step);
  document.querySelector("main")?.scrollTo(0, 0);
}

/** @param {number} last */
function stepper(last) {
  const { step } = shown;
  /** @param {number} to @param {string} label @param {string} sign */
  const button = (to, label, sign) => {
    const props = { disabled: to < 0 || to > last, "data-repeats": true, "aria-label": label };
    return h("button", { ...props, onclick: () => goTo(to) }, sign);
  };
  const oninput = changing((/** @type {{target: HTMLInputElement}} */ { target }) => {
    shown.step = Number(target.value);
  });
  const range = { type: "range", min: 0, max: last, value: step, oninput };
  return h(
    ".row",
    button(step - 1, t("review.step_back"), "‹"),
    h("input.grow", { ...range, "aria-label": t("review.moment") }),
    button(step + 1, t("review.step_forward"), "›"),
  );
}

/** @param {Replay} replay */
function board({ edition, frames }) {
  const frame = frames[shown.step];
  const names = Object.keys(frame.money);
  /** @param {string} name */
  const purse = (name) => {
    const money = frame.money[name];
    const meaning = t("explain.money", { player: name, money });
    return figure("span.tag.named", meaning, token(name, names), pounds(money));
  };
  const told = t("review.frame", { leg: frame.of_leg, action: frame.message });
  return [
    track(edition, frame, { names }),
    h(
      "section.panel.stack.stepper",
      stepper(frames.length - 1),
      h(
        ".row.wrap.apart",
        h("b", { "aria-live": "polite" }, told),
        h(".row.wrap", names.map(purse)),
      ),
      shown.review && gradeOf(shown.review, shown.step),
    ),
  ];
}

/** @param {GameView} result */
function takings({ cards, piles, standings, players }) {
  const names = players.map(({ name }) => name);
  /** @param {[string, string]} pile */
  const list = ([pile, right]) => {
    const rows = cards
      .filter((card) => card.pile === pile)
      .map((card) =>
        h(
          "li.row",
          named(card.player, names),
          badge(`${card.camel}`),
          figure("b", capital(cardOutcome(card)), gain(card.change ?? 0)),
        ),
      );
    const title = h("h2.row", term("pile_title", pile), badge(right));
    return h(".stack.tight", title, rows.length ? h("ol", rows) : h("p.faint", t("cards.none")));
  };
  return [
    h("section.panel.paid-cards", Object.entries(piles).map(list)),
    h("section.panel", bySource(standings, names)),
  ];
}

/** @param {GameView | null | undefined} result */
function title(result) {
  if (!result) return t("review.title");
  if (result.winners.length) return h("span.turn", winnersWords(result));
  return capital(t("finale.camel_wins", { camel: result.ranking[0] }));
}

function tools() {
  const { id } = shown;
  const resume = async () => {
    if (await attempt(`/api/games/${id}/resume`, {})) location.hash = "";
  };
  /** @param {string} file @param {string} words */
  const link = (file, words) =>
    h("a.button", { href: `/api/games/${id}/${file}`, download: true }, words);
  return h(
    ".row.wrap",
    link("record.jsonl", t("review.export_record")),
    link("record.csv", t("review.export_csv")),
    id !== state().game_id && h("button", { onclick: resume }, t("review.resume")),
  );
}

export function gameScreen() {
  const { replay, review, refusal, step } = shown;
  const waiting = h("p.faint", refusal ? sentence(refusal.message) : t("page.working"));
  const content = replay && [
    board(replay),
    review ? reviewPanels(replay, review, step, bringIntoView) : waiting,
    !!replay.result?.players.length && takings(replay.result),
    replay.seat_changes.map((change) => h("p.faint", sentence(change))),
    tools(),
  ];
  return [pageHeader(title(replay?.result)), h("main.page.stack", { key: "game" }, content)];
}
