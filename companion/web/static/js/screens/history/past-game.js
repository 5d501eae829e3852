// One stored game: its result, its replay and, once it is finished, its review.

import { changing, h, redraw } from "../../core/dom.js";
import { capital, gain, pounds, sentence, t, term } from "../../core/language.js";
import { keepsScore, state } from "../../core/live.js";
import { get, send } from "../../core/requests.js";
import { winnersWords } from "../../play/headline.js";
import { shareButton } from "../../shows/sharing.js";
import { figure } from "../../widgets/explain.js";
import { badge, named, token } from "../../widgets/pieces.js";
import { bySource, cardOutcome } from "../../widgets/podium.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { track } from "../../widgets/track.js";
import { gradeOf, reviewPanels, turningPoint } from "./review.js";

/** @import { GameView, Recap, Replay, Review } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */
/** @import { OpenScreen } from "../../core/screen.js" */
/** @import { Looks } from "../../widgets/pieces.js" */
/** @import { Visitor } from "./pages.js" */
/**
 * @typedef {object} Visit
 * @property {number} step
 * @property {Set<string>} graded the players whose grades have been asked for
 * @property {Replay} [replay]
 * @property {Recap} [recap]
 * @property {Review} [review]
 * @property {Failure} [refusal]
 */

/** @param {Visit} shown @param {number} id @param {AbortSignal} left */
async function fetchGame(shown, id, left) {
  try {
    shown.replay = await get(`/api/games/${id}`);
    const last = shown.replay.frames.length - 1;
    goTo(shown, last);
    shown.recap = await get(`/api/games/${id}/recap`, left);
    if (shown.step === last) goTo(shown, shown.recap.turning_point?.step ?? last);
    shown.review = await get(`/api/games/${id}/review`, left);
  } catch (refusal) {
    shown.refusal = /** @type {Failure} */ (refusal);
  }
  redraw();
}

/** @param {Visit} shown @param {number} step */
function goTo(shown, step) {
  shown.step = step;
  redraw();
}

/** @param {Visit} shown @param {number} last */
function stepper(shown, last) {
  const { step } = shown;
  /** @param {number} to @param {string} label @param {string} sign */
  const button = (to, label, sign) => {
    const props = { disabled: to < 0 || to > last, "data-repeats": true, "aria-label": label };
    return h("button", { ...props, onclick: () => goTo(shown, to) }, sign);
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

/** @param {Visit} shown @param {Replay} replay */
function board(shown, { edition, frames, looks }) {
  const frame = frames[shown.step];
  const names = Object.keys(frame.money);
  /** @param {string} name */
  const purse = (name) => {
    const money = frame.money[name];
    const meaning = t("explain.money", { player: name, money });
    return figure("span.tag.named", meaning, token(name, looks), pounds(money));
  };
  const told = t("review.frame", { leg: frame.of_leg, action: frame.message });
  return [
    track(edition, frame, { looks }),
    h(
      "section.panel.stack.stepper",
      stepper(shown, frames.length - 1),
      h(
        ".row.wrap.apart",
        h("b", { "aria-live": "polite" }, told),
        h(".row.wrap", names.map(purse)),
      ),
      turningPoint(shown.recap?.turning_point, shown.step, (step) => goTo(shown, step)),
      shown.review && gradeOf(shown.review, shown.step, shown.graded),
    ),
  ];
}

/** @param {GameView} result @param {Looks} looks */
function takings({ cards, piles, standings }, looks) {
  /** @param {[string, string]} pile */
  const list = ([pile, right]) => {
    const rows = cards
      .filter((card) => card.pile === pile)
      .map((card) =>
        h(
          "li.row",
          named(card.player, looks),
          badge(`${card.camel}`),
          figure("b", capital(cardOutcome(card, false)), gain(card.change ?? 0)),
        ),
      );
    const title = h("h2.row", term("pile_title", pile), badge(right));
    return h(".stack.tight", title, rows.length ? h("ol", rows) : h("p.faint", t("cards.none")));
  };
  return [
    h("section.panel.paid-cards", Object.entries(piles).map(list)),
    h("section.panel", bySource(standings, looks)),
  ];
}

/** @param {GameView | null | undefined} result */
function title(result) {
  if (!result) return t("review.title");
  if (result.winners.length) return h("span.turn", winnersWords(result));
  return capital(t("finale.camel_wins", { camel: result.ranking[0] }));
}

/** @param {number} id */
function tools(id) {
  const resume = async () => {
    if (await send(`/api/games/${id}/resume`, {})) location.hash = "";
  };
  const { game } = state();
  const ask = () =>
    confirmSheet(t("history.replace_title"), t("history.replace_how"), t("review.resume"), resume);
  /** @param {string} file @param {string} words */
  const link = (file, words) =>
    h("a.button", { href: `/api/games/${id}/${file}`, download: true }, words);
  return [
    link("record.jsonl", t("review.export_record")),
    link("record.csv", t("review.export_csv")),
    id !== state().game_id &&
      h("button", { onclick: game && !game.scored ? ask : resume }, t("review.resume")),
  ];
}

/** @param {Visit} shown @param {number} id @param {Visitor} visitor */
function screen(shown, id, { header, keepsHouse, own }) {
  const { replay, recap, review, refusal, step, graded } = shown;
  /** @param {number} to */
  const bringIntoView = (to) => {
    goTo(shown, to);
    document.querySelector("main")?.scrollTo(0, 0);
  };
  const waiting = h("p.faint", refusal ? sentence(refusal.message) : t("page.working"));
  const content = !replay
    ? refusal && waiting
    : [
        board(shown, replay),
        review
          ? reviewPanels(replay, review, step, {
              show: bringIntoView,
              graded,
              own: own(),
              awards: recap?.awards ?? {},
            })
          : waiting,
        replay.result && keepsScore(replay.result) && takings(replay.result, replay.looks),
        replay.seat_changes.map((change) => h("p.faint", sentence(change))),
        h(".row.wrap", shareButton(replay, recap ?? null), keepsHouse && tools(id)),
      ];
  return [header(title(replay?.result)), h("main.page.stack", { key: "game" }, content)];
}

/** @param {AbortSignal} left @param {number} id @param {Visitor} visitor @returns {OpenScreen} */
export function openPastGame(left, id, visitor) {
  /** @type {Visit} */
  let shown = { step: 0, graded: new Set([visitor.own() ?? ""]) };
  /** @type {boolean | null} */
  let wasScored = null;
  function follow() {
    const isScored = state().game_id === id && !!state().game?.scored;
    if (wasScored === null || (isScored && !wasScored)) {
      shown = { step: shown.step, graded: shown.graded, replay: shown.replay };
      fetchGame(shown, id, left);
    }
    wasScored = isScored;
  }
  return { follow, elements: () => screen(shown, id, visitor) };
}
