// "Something's wrong": the one way in to every repair, by what happened in a player's words.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { complain, game, keepsScore, state } from "../core/live.js";
import { openSheet } from "../widgets/sheet.js";
import { openLog } from "./log.js";
import { matchSheet } from "./match.js";
import { preview } from "./preview.js";
import { recountSheet } from "./recount.js";
import {
  changeAction,
  changePlayer,
  deleteTurn,
  missedCard,
  missedTurn,
  pickTurn,
  reopenRace,
} from "./turn-repairs.js";

/** @import { Intention } from "../core/api.js" */
/** @import { Propose } from "./preview.js" */
/** @import { Mend } from "./turn-repairs.js" */

/**
 * @param {string} words
 * @param {string} example
 * @param {() => unknown} onclick
 */
const answer = (words, example, onclick) =>
  h("button.answer", { onclick }, h("b", words), h("small", example));

/** The repairs of one game. What has been entered on a sheet and not applied lives here. */
export function gameRepairs() {
  /** How many actions there were when the table saw that something was wrong. */
  let noticed = 0;
  /** @template {unknown[]} A @param {(...given: A) => unknown} show the first sheet of a repair */
  const begins =
    (show) =>
    (/** @type {A} */ ...given) => {
      noticed = game().actions;
      return show(...given);
    };
  /** @param {Intention} meant */
  const dated = (meant) => ({ ...meant, opened: Math.min(meant.opened ?? noticed, noticed) });
  /** @type {Propose} */
  const propose = (one) =>
    preview({ ...one, intention: () => dated(one.intention()) }, begins(showLog));
  /** @returns {Promise<void>} */
  const showLog = () => openLog(propose);
  const open = () => openSheet(t("repair.what_happened"), answers);
  const [openMatch, openRecount] = [matchSheet(propose, open), recountSheet(propose, open)];
  /** @param {string} title @param {Mend} mend */
  const onTurn = (title, mend) => () => pickTurn(title, propose, mend, open);

  /** @returns {unknown} */
  function answers() {
    const { over, actions } = game();
    const scored = keepsScore(game());
    return h(
      ".answers",
      answer(t("door.missed"), t("door.missed_example"), () => missedTurn(propose, open)),
      actions > 0 && [
        answer(t("door.twice"), t("door.twice_example"), onTurn(t("door.which_goes"), deleteTurn)),
        scored &&
          answer(t("door.who"), t("door.who_example"), onTurn(t("door.which_turn"), changePlayer)),
        answer(t("door.what"), t("door.what_example"), onTurn(t("door.which_turn"), changeAction)),
      ],
      scored && answer(t("door.tickets"), t("door.tickets_example"), openRecount),
      scored && answer(t("door.card"), t("door.card_example"), () => missedCard(propose, open)),
      over
        ? answer(t("door.reopen"), t("door.reopen_example"), () => reopenRace(propose, open))
        : answer(t("door.match"), t("door.match_example"), openMatch),
      actions > 0 && h("button.quiet", { onclick: showLog }, t("door.log")),
    );
  }

  /** @param {string} die one that has come although it is out already */
  function addMissedRoll(die) {
    // If the camera saw it, it is still waiting.
    const applied = () => state().offers.length || complain(t("repair.then_tap_die", { die }));
    return missedTurn((proposal) => propose({ ...proposal, applied }), open, die);
  }
  return {
    open: begins(open),
    openMatch: begins(openMatch),
    showLog: begins(showLog),
    addMissedRoll: begins(addMissedRoll),
  };
}

/** @typedef {ReturnType<typeof gameRepairs>} Repairs */
