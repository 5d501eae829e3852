// "Find the better move": a player's worst moves again, with the board as it was.

import { changing, h } from "../../core/dom.js";
import { capital, pounds, say, t, term } from "../../core/language.js";
import { symbol } from "../../widgets/art/symbols.js";
import { badge, named, ticketChip } from "../../widgets/pieces.js";
import { closeSheet, openSheet } from "../../widgets/sheet.js";
import { track } from "../../widgets/track.js";

/** @import { Advice, Frame, Puzzle, Replay } from "../../core/api.js" */
/** @import { Looks } from "../../widgets/pieces.js" */

const AS_GOOD = 0.1; // pounds; the computer's own error is about this

/** @param {Frame} frame @param {Puzzle} puzzle @param {Looks} looks */
function tableThen({ money, pyramid }, { tickets, piles }, looks) {
  const names = Object.keys(money);
  /** @param {string} name */
  const hand = (name) =>
    h(
      "span.row.tight",
      named(name, looks),
      pounds(money[name]),
      tickets[name].map(([camel, printed]) => ticketChip(camel, printed)),
    );
  const cards = Object.entries(piles).map(([pile, count]) =>
    h(
      "span.row.tight",
      symbol("card"),
      t("puzzle.pile", { pile: term("pile_title", pile), count }),
    ),
  );
  const dice = pyramid.map((die) => badge(die));
  return h(
    ".then",
    h(".row.wrap", h("span.row.tight.wrap", t("puzzle.dice"), dice), cards),
    h(".row.wrap", names.map(hand)),
  );
}

/** @param {Puzzle} puzzle @param {Advice} chosen */
function outcome({ choices, played }, { behind }) {
  if (behind <= AS_GOOD) return t("puzzle.right");
  return t(behind < choices[played].behind - AS_GOOD ? "puzzle.better" : "puzzle.wrong");
}

/** @param {Replay} replay @param {string} player @param {Puzzle[]} puzzles */
export function openPuzzles({ edition, frames, looks }, player, puzzles) {
  let index = 0;
  /** @type {Advice | null} */
  let chosen = null;

  /** @param {Advice} choice @param {number} n */
  function button(choice, n) {
    const { advice_message, reason_message, behind } = choice;
    const wasPlayed = n === puzzles[index].played;
    const onclick = changing(() => {
      chosen ??= choice;
    });
    const worth =
      behind <= AS_GOOD ? term("grade", "best") : t("puzzle.behind", { amount: pounds(behind, 2) });
    return h(
      "button.answer",
      {
        onclick,
        disabled: wasPlayed && !chosen,
        class: chosen && (behind <= AS_GOOD ? "right" : choice === chosen && "tried"),
      },
      capital(say(advice_message)),
      wasPlayed && h("small", t("puzzle.played")),
      chosen && h("small", h("b", `${capital(worth)}. `), say(reason_message)),
    );
  }

  const next = changing(() => {
    [index, chosen] = [index + 1, null];
  });

  function content() {
    const puzzle = puzzles[index];
    const frame = frames[puzzle.step - 1];
    const onward =
      index + 1 < puzzles.length
        ? h("button", { onclick: next, class: chosen && "primary" }, t("puzzle.next"))
        : h("button", { onclick: closeSheet, class: chosen && "primary" }, t("puzzle.done"));
    const words = chosen ? outcome(puzzle, chosen) : t("puzzle.ask", { player, leg: puzzle.leg });
    return h(
      ".stack.puzzle",
      track(edition, frame, { looks }),
      tableThen(frame, puzzle, looks),
      h(".row.apart", h("p.question", { "aria-live": "polite" }, words), onward),
      h(".answers", puzzle.choices.map(button)),
      chosen && h("p.faint", t("explain.shortfall")),
    );
  }
  const title = () => t("puzzle.title", { number: index + 1, total: puzzles.length });
  openSheet(title, content, { wide: true });
}
