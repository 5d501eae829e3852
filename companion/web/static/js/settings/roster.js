// Menu → Players: a late guest, someone who goes or comes back, and a seat for the computer.

import { h } from "../core/dom.js";
import { t, term } from "../core/language.js";
import { game } from "../core/live.js";
import { sendAsSeen } from "../core/requests.js";
import { computerTag, isComputer, named } from "../widgets/pieces.js";
import { closeAfter, closeSheet, openSheet } from "../widgets/sheet.js";
import { namePicker } from "./name-picker.js";
import { nameMender } from "./names.js";

/** @import { PlayerView } from "../core/api.js" */
/** @import { Move } from "../play/controls.js" */

/** @param {Move} move */
const change = (move) => closeAfter(sendAsSeen("/api/actions", move));

/** @param {string} player a guest, or someone who comes back */
export function seatGuest(player) {
  const { players } = game();
  if (players.some(({ name }) => name === player)) return change({ action: "join", player });
  /** @param {PlayerView} other */
  const button = ({ name }) =>
    h("button", { onclick: () => change({ action: "join", player, after: name }) }, named(name));
  return openSheet(t("people.after_whom", { player }), () =>
    h(".choices", game().players.map(button)),
  );
}

/** @param {string} player */
function seatChoices(player) {
  const { players, options, over } = game();
  const found = players.find(({ name }) => name === player);
  if (!found || over) return null;
  /** @param {string} words @param {Move} move */
  const button = (words, move) => h("button", { onclick: () => change(move) }, words);
  if (found.away) return h(".choices", button(t("people.back"), { action: "join", player }));
  const levels = [1, 2, 3].map((level) =>
    button(term("level", level), { action: "hand_over", player, level }),
  );
  const played = isComputer(player, options);
  return [
    h(
      ".choices",
      button(t("people.away"), { action: "leave", player }),
      played && button(t("people.take_over"), { action: "hand_over", player }),
    ),
    h("fieldset", h("legend", t("people.hand_over")), h(".pick", levels)),
  ];
}

/** @param {string} player */
function openSeat(player) {
  const name = nameMender(player, closeSheet);
  openSheet(player, () => [seatChoices(player), name()]);
}

export function openRoster() {
  const picker = namePicker(seatGuest);
  /** @param {PlayerView} player */
  const row = ({ name, away }) =>
    h(
      "button",
      { onclick: () => openSeat(name) },
      named(name),
      away && h("span.tag", t("people.away_tag")),
      computerTag(game().options.computers[name]),
    );
  function content() {
    const { players, over, edition } = game();
    const hasRoom = !over && players.length < edition.most_players;
    return [
      h(".roster", players.map(row)),
      hasRoom && [
        h("h3", t("people.late_guest")),
        picker.regulars(players.map(({ name }) => name)),
        picker.field(t("people.add")),
      ],
    ];
  }
  openSheet(t("players.title"), content);
}
