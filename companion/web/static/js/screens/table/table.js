// The screen that the game is played on, at the table.

import { captions } from "../../caller/captions.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/language.js";
import {
  complain,
  game,
  keepsScore,
  live,
  shownGame,
  state,
  versionSeen,
} from "../../core/live.js";
import { send, sendAsSeen } from "../../core/requests.js";
import { questionOffer } from "../../play/controls.js";
import { headline, liveTrack } from "../../play/headline.js";
import { helpButton } from "../../play/help.js";
import { hintsButton, hintsFor } from "../../play/hints.js";
import { pilesPanel } from "../../play/piles.js";
import { playersPanel } from "../../play/players.js";
import { gameRepairs } from "../../repair/repairs.js";
import { redo, undo } from "../../repair/undoing.js";
import { menuButton } from "../../settings/table-menu.js";
import { lookingBack } from "../../shows/recap.js";
import { AT_THE_TABLE } from "../../shows/tutorial.js";
import { icon } from "../../widgets/art/symbols.js";
import { isComputer } from "../../widgets/pieces.js";
import { results } from "../../widgets/podium.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { bets } from "./bets.js";
import { correctCard, tableFinale } from "./finale.js";
import { stage, waitingRolls } from "./stage.js";

/** @import { GameView } from "../../core/api.js" */
/** @import { Opener } from "../../core/screen.js" */
/** @import { Controls } from "../../play/controls.js" */
/** @import { Repairs } from "../../repair/repairs.js" */
/** @import { LookingBack } from "../../shows/recap.js" */

/** @param {Controls} controls @param {() => unknown} next */
const disputing = (controls, next) => () => {
  questionOffer(controls);
  next();
};

/** Giving the turn back to whoever has it needs no question. @param {string} player */
function letAct(player) {
  const { turn, options } = game();
  async function go() {
    const picking = sendAsSeen("/api/acting", { player });
    live.seenVersion -= 1; // until the answer, a move would go to the player who is still shown
    await picking;
    live.seenVersion = state().version;
    redraw();
  }
  if (player === turn || isComputer(player, options)) return go();
  const words = t(state().offers.length ? "ask.after_rolls" : "ask.passed_over", { player: turn });
  return confirmSheet(t("ask.out_of_turn", { player }), words, t("ask.let_play", { player }), go, {
    ofTurn: true,
    waits: true,
  });
}

/** @param {GameView} game @param {Controls} controls @param {Repairs} repairs */
function header(game, controls, repairs) {
  const { options, over } = game;
  // It keeps its place between turns, so that the buttons beside it do not move.
  const forAll = options.hints && options.odds === "shown" && keepsScore(game);
  /** @param {"undo" | "redo"} name @param {boolean} enabled @param {string} label */
  const tool = (name, enabled, label) =>
    h(
      `button.tool.${name}`,
      {
        onclick: { undo, redo }[name],
        disabled: !enabled,
        "aria-label": label,
      },
      icon(name),
    );
  return h(
    "header.top.at-table",
    headline(game, controls.player()),
    h("button.door", { onclick: disputing(controls, repairs.open) }, t("door.open")),
    !over && (forAll || hintsFor(controls)) && hintsButton(controls),
    tool("undo", state().can_undo, t("table.undo")),
    tool("redo", state().can_redo, t("table.redo")),
    helpButton(AT_THE_TABLE),
    menuButton(),
  );
}

/** @param {GameView} game @param {Controls} controls @param {Repairs} repairs @param {LookingBack} back */
function panels(game, controls, repairs, back) {
  const players = playersPanel(game, {
    acting: controls.player(),
    pick: (player) => disputing(controls, () => letAct(player))(),
    showLog: repairs.showLog,
    abovePayouts: () => state().offers.length > 0 && h(".meanwhile", waitingRolls(controls)),
  });
  if (!game.over) return [stage(controls, repairs), bets(controls), players];
  const cards = pilesPanel(game, { correct: correctCard });
  const result = game.scored ? (back.playing()?.panel ?? results(game)) : [cards, players];
  return [tableFinale(game, repairs, back), result];
}

/** For one game. @type {Opener} */
export function openTable() {
  const [repairs, back] = [gameRepairs(), lookingBack()];
  /** @type {Controls} */
  const controls = {
    base: "/api",
    player: () => state().acting,
    mayAct: () => !state().computer_is,
    mayConfirm: () => true,
    cards: () => game().hand,
    dismiss: async ({ number }) => {
      if (versionSeen() === state().version) return send("/api/offer/dismiss", { offer: number });
      complain(t("offer.too_late"));
      return null;
    },
    addMissedRoll: repairs.addMissedRoll,
  };
  function elements() {
    const shown = shownGame() ?? game();
    const raceOnly = !keepsScore(shown) && !shown.flagged.length;
    const kind = shown.scored ? "scored" : raceOnly && "race-only";
    return [
      header(shown, controls, repairs),
      h(
        "main.table",
        { key: "table", class: kind, "data-live": true },
        back.playing()?.course ?? liveTrack(shown, captions()),
        panels(shown, controls, repairs, back),
      ),
    ];
  }
  return { follow: back.follow, elements };
}
