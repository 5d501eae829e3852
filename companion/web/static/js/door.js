// "Something's wrong": the one way in to every repair, by what happened in a player's words.

import { h } from "./dom.js";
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
    answer("We missed a turn", "A roll or a ticket was never tapped in", () =>
      missedTurn(openDoor),
    ),
    actions > 0 && [
      answer(
        "A turn was entered twice",
        "Or one that never happened",
        onTurn("Which should go?", deleteTurn),
      ),
      scored &&
        answer(
          "That was someone else",
          "The right move, the wrong name",
          onTurn("Which turn?", changePlayer),
        ),
      answer(
        "That was another die or ticket",
        "A misread die, or a slip of the finger",
        onTurn("Which turn?", changeAction),
      ),
    ],
    scored &&
      answer("The tickets are wrong", "In this leg, or the one just paid", () =>
        openRecount(openDoor),
      ),
    !over &&
      answer("Set everything as it is on the table", "Our leg is over, or we joined late", () =>
        openMatch(openDoor),
      ),
    actions > 0 && h("button.quiet", { onclick: openLog }, "See every turn"),
  );
}

export const openDoor = () => openSheet("What happened?", answers);

/** @param {string} die one that has come although it is out already */
export const openMissingDie = (die) => missedTurn(openDoor, die);

export const doorButton = () => h("button.door", { onclick: openDoor }, "Something's wrong");
