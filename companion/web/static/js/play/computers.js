// What people have to do for the computers: move their pieces, roll for them, and let them play.

import { h } from "../core/dom.js";
import { capital, say, t } from "../core/language.js";
import { hasNoTable, state } from "../core/live.js";
import { sendAsSeen } from "../core/requests.js";
import { token } from "../widgets/pieces.js";

/** @import { GameView } from "../core/api.js" */

const ROOM = 5; // lines; every chore is shown, whatever else must go

/** With the roll before them, which may not have been carried out yet. @param {GameView} game */
export function chores({ chores: list, before_chores: before, actions }, room = ROOM) {
  const [move] = (list.length < room && before?.move_messages) || [];
  const rows = list.map(({ player, message }, n) =>
    h("li", { key: actions - list.length + n }, token(`${player}`), h("p", say(message))),
  );
  return [
    move && h("p.earlier", capital(say(move))),
    h("ol.chores", { class: list.length > 2 && "many" }, rows),
  ];
}

/** @param {GameView} game */
export function computerTurn({ turn: player, settlement, chores: list }) {
  const { computer_is: is } = state();
  if (is === "rolling") {
    const isNeeded = !hasNoTable() && list.length < ROOM;
    return isNeeded && h("p.shake", t("computer.shake", { player }));
  }
  if (!(is === "held" || (is === "pausing" && settlement && !list.length && !settlement.tidied)))
    return null;
  const onclick = () => sendAsSeen("/api/computer", {});
  return h("button.primary.carry-on", { onclick }, t("computer.carry_on", { player }));
}
