// Two people may tap in one move, each on their own device. The second would be the next player's.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, live } from "../core/live.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";

/** @import { StateView } from "../core/api.js" */
/** @import { Controls, Move } from "../play/controls.js" */

const ECHO = 4000; // ms

/**
 * Whose move this event was, if it is the same as the one tapped.
 * @param {StateView["events"][number]} event
 * @param {Move} move
 */
function madeBy(event, move) {
  if (event.type === "ticket_taken" && move.action === "ticket")
    return event.camel === move.camel && event.player;
  if (event.type === "card_played" && move.action === "finish")
    return event.pile === move.pile && event.player;
  if (event.type === "rolled" && move.action === "roll")
    return event.camel === move.camel && event.value === move.value && event.player;
  return null;
}

/** @param {Controls} controls @param {Move} move @param {() => unknown} send */
export function unlessEchoed(controls, move, send) {
  const { at, elsewhere } = live.replaced;
  const isRecent = controls.base === "/api" && performance.now() - at < ECHO;
  const other = isRecent && elsewhere.map((event) => madeBy(event, move)).find(Boolean);
  // Nobody else taps in a computer's bets.
  if (!other || (game().options.computers[other] && move.action !== "roll")) return send();
  const content = () => [
    h("p", t("ask.echo_why", { other })),
    h(
      ".row.wrap",
      h("button.primary", { onclick: closeSheet }, t("ask.echo_same", { other })),
      h("button", { onclick: send }, t("ask.echo_too", { player: controls.player() })),
    ),
  ];
  return openSheet(t("ask.echo"), content, { ofTurn: true });
}
