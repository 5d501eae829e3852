// What people have to do for the computers: move their pieces, roll for them, and let them play.

import { h } from "./dom.js";
import { capital, say, t } from "./language.js";
import { hasNoTable, onTelevision, state } from "./live.js";
import { token } from "./pieces.js";
import { send } from "./requests.js";

/** @import { GameView } from "./api.js" */

/** How many lines a screen has for them. The table's shows every chore, whatever else must go. */
const room = () => (onTelevision ? 3 : 5);

/** With the roll before them, which may not have been carried out yet. @param {GameView} game */
export function chores({ chores: list, before_chores: before, actions }) {
  const [move] = (list.length < room() && before?.move_messages) || [];
  const rows = list.map(({ player, message }, n) =>
    h("li", { key: actions - list.length + n }, token(`${player}`), h("p", say(message))),
  );
  return [
    move && h("p.earlier", capital(say(move))),
    h("ol.chores", { class: list.length > 2 && "many" }, onTelevision ? rows.slice(-room()) : rows),
  ];
}

/** @param {GameView} game */
export function computerTurn({ turn: player, settlement, chores: list }) {
  const { computer_is: is } = state();
  if (is === "rolling") {
    const isNeeded = !onTelevision && !hasNoTable() && list.length < room();
    return isNeeded && h("p.shake", t("computer.shake", { player }));
  }
  if (onTelevision || !(is === "held" || (is === "pausing" && settlement))) return null;
  const onclick = () => send("/api/computer");
  return h("button.primary.carry-on", { onclick }, t("computer.carry_on", { player }));
}
