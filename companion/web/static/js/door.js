// "Something's wrong": the one way in to every repair, by what happened in a player's words.

import { h } from "./dom.js";
import { t } from "./language.js";
import { game } from "./live.js";
import { openLog } from "./log.js";
import { openMatch } from "./match.js";
import { openRecount } from "./recount.js";
import { openSheet } from "./sheet.js";
import { changeAction, changePlayer, deleteTurn, missedTurn, pickTurn } from "./turns.js";

/**
 * @param {string} words
 * @param {string} example
 * @param {() => unknown} onclick
 */
const answer = (words, example, onclick) =>
  h("button.answer", { onclick }, h("b", words), h("small", example));

function answers() {
  const { players, over, actions } = game();
  const scored = players.length > 0;
  /** @param {string} title @param {typeof deleteTurn} mend */
  const onTurn = (title, mend) => () => pickTurn(title, mend, openDoor);
  return h(
    ".answers",
    answer(t("door.missed"), t("door.missed_example"), () => missedTurn(openDoor)),
    actions > 0 && [
      answer(t("door.twice"), t("door.twice_example"), onTurn(t("door.which_goes"), deleteTurn)),
      scored &&
        answer(t("door.who"), t("door.who_example"), onTurn(t("door.which_turn"), changePlayer)),
      answer(t("door.what"), t("door.what_example"), onTurn(t("door.which_turn"), changeAction)),
    ],
    scored && answer(t("door.tickets"), t("door.tickets_example"), () => openRecount(openDoor)),
    !over && answer(t("door.match"), t("door.match_example"), () => openMatch(openDoor)),
    actions > 0 && h("button.quiet", { onclick: openLog }, t("door.log")),
  );
}

export const openDoor = () => openSheet(t("repair.what_happened"), answers);

/** @param {string} die one that has come although it is out already */
export const openMissingDie = (die) => missedTurn(openDoor, die);

export const doorButton = () => h("button.door", { onclick: openDoor }, t("door.open"));
