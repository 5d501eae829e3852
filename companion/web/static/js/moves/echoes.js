// Two people may tap in one move, each on their own device. The second would be the next player's.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, live, state, versionSeen } from "../core/live.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";

/** @import { Face, Message, StateView } from "../core/api.js" */
/** @import { Controls, Move } from "../play/controls.js" */
/** @typedef {StateView["events"][number]} TableEvent */
/** @typedef {Move | {action: "name", camel: string}} Tap a move, or the colour of a paper card */
/** @typedef {Pick<Controls, "base" | "player">} Tapper */

const ECHO = 6000; // ms
const ROLL_ECHO = 15000; // ms; a die comes twice running only if the pyramid is filled in between
const ENTERING = ["change.added", "change.corrected", "change.redone"];

/** The moves that were tapped here. @type {WeakSet<TableEvent>} */
const own = new WeakSet();

/** What the words of a change say, however deep. @param {Message} said @returns {Message["params"]} */
function particulars({ params }) {
  const parts = /** @type {Message[]} */ (Object.values(params)).filter((part) => part?.params);
  return Object.assign({}, params, ...parts.map(particulars));
}

/** The move that was made, or entered by a correction. @param {TableEvent} event @returns {Message["params"]} */
function moveIn(event) {
  if (["ticket_taken", "card_played", "rolled", "card_turned"].includes(event.type))
    return { ...event };
  const isAdded = event.type === "corrected" && ENTERING.includes(event.change.code);
  return isAdded ? particulars(event.change) : {};
}

/** @param {TableEvent} event @param {Tap} move */
function isSame(event, move) {
  if (event.type === "card_turned")
    return move.action === "name" && event.paper && event.camel === move.camel;
  const { camel, value, printed, pile } = moveIn(event);
  if (move.action === "ticket") return !!printed && camel === move.camel;
  if (move.action === "finish") return pile === move.pile;
  return move.action === "roll" && camel === move.camel && value === move.value;
}

/** The entries of the same move, newest first, that cannot have been taken back. @param {Tap} move */
function entriesOf(move) {
  const heard = [...live.heard].reverse();
  const mended = heard.findIndex(
    ({ event }) => event.type === "corrected" && !moveIn(event).player,
  );
  return heard
    .slice(0, mended < 0 ? undefined : mended)
    .filter(({ event }) => isSame(event, move))
    .map((entry) => ({ ...entry, player: String(moveIn(entry.event).player) }));
}

/** The player for whom this move has just been entered. @param {Tapper} controls @param {Tap} move */
function echoed(controls, move) {
  const isRoll = move.action === "roll";
  const since = performance.now() - (isRoll ? ROLL_ECHO : ECHO);
  /** Anyone may tap in a roll. A phone makes only its own bets, and so does a computer. @param {string} name */
  const mayTapFor = (name) =>
    isRoll ||
    ((controls.base === "/api" || name === controls.player()) && !game().options.computers[name]);
  return entriesOf(move).find(
    ({ event, at, player }) => at > since && !own.has(event) && mayTapFor(player),
  )?.player;
}

/** @param {Tapper} controls @param {Tap} move @param {() => Promise<unknown>} post */
export function unlessEchoed(controls, move, post) {
  const send = async () => {
    const earlier = entriesOf(move).map(({ event }) => event);
    if (!(await post())) return;
    const made = entriesOf(move)
      .filter(({ event }) => !earlier.includes(event))
      .pop();
    if (made) own.add(made.event);
  };
  const other = echoed(controls, move);
  if (!other || versionSeen() !== state().version) return send(); // a late tap is refused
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

/** The camera's roll that has just been confirmed, if it may be this one misread. @param {Face} face */
export function justConfirmed(face) {
  const last = live.heard.filter(({ event }) => ["rolled", "corrected"].includes(event.type)).pop();
  if (last?.event.type !== "rolled" || last.event.offer === null) return null;
  const isOtherColour = last.event.value === face.value && last.event.camel !== face.camel;
  return isOtherColour && performance.now() - last.at < ROLL_ECHO ? last.event : null;
}
