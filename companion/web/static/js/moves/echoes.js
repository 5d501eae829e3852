// Two people may tap in one move, each on their own device. The second would be the next player's.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, live } from "../core/live.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";

/** @import { Message, StateView } from "../core/api.js" */
/** @import { Controls, Move } from "../play/controls.js" */
/** @typedef {StateView["events"][number]} TableEvent */

const ECHO = 6000; // ms
const ROLL_ECHO = 15000; // ms; a die comes twice running only if the pyramid is filled in between

/** The moves that were tapped here. @type {WeakSet<TableEvent>} */
const own = new WeakSet();

/** What the words of a change say, however deep. @param {Message} said @returns {Message["params"]} */
function particulars({ params }) {
  const parts = /** @type {Message[]} */ (Object.values(params)).filter((part) => part?.params);
  return Object.assign({}, params, ...parts.map(particulars));
}

/** The move that was made, or added by a repair. @param {TableEvent} event @returns {Message["params"]} */
function moveIn(event) {
  if (["ticket_taken", "card_played", "rolled"].includes(event.type)) return { ...event };
  const isAdded = event.type === "corrected" && event.change.code === "change.added";
  return isAdded ? particulars(event.change) : {};
}

/** @param {TableEvent} event @param {Move} move */
function isSame(event, move) {
  const { camel, value, printed, pile } = moveIn(event);
  if (move.action === "ticket") return !!printed && camel === move.camel;
  if (move.action === "finish") return pile === move.pile;
  return move.action === "roll" && camel === move.camel && value === move.value;
}

/** The last entry of the same move, unless it may have been taken back since. @param {Move} move */
function lastHeard(move) {
  const last = [...live.heard]
    .reverse()
    .find(
      ({ event }) => isSame(event, move) || (event.type === "corrected" && !moveIn(event).player),
    );
  return last && isSame(last.event, move) ? last : null;
}

/** The player for whom this move has just been entered. @param {Controls} controls @param {Move} move */
function echoed(controls, move) {
  const [last, isRoll] = [lastHeard(move), move.action === "roll"];
  if (!last || own.has(last.event)) return null;
  if (performance.now() - last.at > (isRoll ? ROLL_ECHO : ECHO)) return null;
  const other = String(moveIn(last.event).player);
  // Anyone may tap in a roll. A phone makes only its own bets, and so does a computer.
  const mayTapFor = controls.base === "/api" || other === controls.player();
  return isRoll || (mayTapFor && !game().options.computers[other]) ? other : null;
}

/** @param {Controls} controls @param {Move} move @param {() => Promise<unknown>} post */
export function unlessEchoed(controls, move, post) {
  const send = async () => {
    const last = (await post()) ? lastHeard(move) : null;
    if (last) own.add(last.event);
  };
  const other = echoed(controls, move);
  if (!other) return send();
  const player = controls.player();
  const content = () => [
    h("p", t("ask.echo_why", { other })),
    h(
      ".row.wrap",
      h("button.primary", { onclick: closeSheet }, t("ask.echo_same", { other })),
      h(
        "button",
        { onclick: send },
        t(player === other ? "ask.echo_again" : "ask.echo_too", { player }),
      ),
    ),
  ];
  return openSheet(t("ask.echo"), content, { ofTurn: true });
}
