// The server's state, as this page last heard it.

import { redraw } from "./dom.js";
import { guardIfLate } from "./taps.js";

/** @import { GameView, Options, StateView } from "./api.js" */

const REACTION = 250; // ms; a tap sooner than this after a change was aimed at the page before it
export const SURPRISE = 1200; // ms; the same, after a correction or an answer to a roll made elsewhere
const ERROR_SHOWN = 7000; // ms
const ERROR_READ = 3000; // ms; until then, only this page's own change takes it away
const EVENTS_KEPT = 50;

export const live = {
  /** Where this page's state comes from: a phone's holds its seat. @type {"/api" | "/api/seat"} */
  base: "/api",
  /** @type {StateView | null} */
  state: null,
  fresh: false,
  heardAt: 0,
  /** @type {string | null} */
  error: null,
  /** How many of this page's changes have been sent and not yet answered. */
  sending: 0,
  seenVersion: -1,
  /** The version before this one, and when it went, on the clock that events have. */
  replaced: { version: -1, at: 0, hadOffer: false },
  /** The latest events, and when they came. @type {{event: StateView["events"][number], at: number}[]} */
  heard: [],
  /** The last roll that came while none was waiting, and when, on the same clock. */
  offered: { number: -1, at: 0 },
};
let errorTimer = 0;
let erredAt = 0;
let seenTimer = 0;

/** For screens, which are drawn only once there is a state. */
export function state() {
  if (!live.state) throw new Error("there is no state yet");
  return live.state;
}

/** For screens that are drawn only while there is a game. @returns {GameView} */
export function game() {
  const found = state().game;
  if (!found) throw new Error("there is no game");
  return found;
}

/** The game as far as the ceremony has shown it: the podium waits a moment after the last card. */
export function shownGame() {
  const { game: found, ceremony } = state();
  return found && ceremony ? { ...found, scored: false } : found;
}

/** The dice are rendered, so there are no pieces to move. */
export const hasNoTable = () => state().game?.options.way === "virtual";

/** @param {{options: Options}} shown */
export const keepsScore = ({ options }) => options.way !== "race";

/** @param {{options: Options}} shown */
export const usesCoins = ({ options }) => options.way === "cardboard";

/** Whose move or card a tap would be. @param {StateView} view */
const askedOf = (view) => `${view.acting} ${view.game?.next_card?.index}`;

/** @param {StateView} old @param {StateView} next */
function eventsSince(old, next) {
  const last = old.boot === next.boot ? (old.events[old.events.length - 1]?.number ?? 0) : 0;
  return next.events.filter(({ number }) => number > last);
}

/** A page that has just opened cannot tell how long ago that was. @param {StateView} view */
function lastTurn({ events }) {
  const types = events.slice(0, -1).map(({ type }) => type);
  return events
    .slice(types.lastIndexOf("turn_passed") + 1)
    .filter(({ type }) => type !== "corrected");
}

/** The next roll's buttons are where the last one's were. @param {StateView} old @param {StateView} next */
const hasMovedUp = (old, next) =>
  old.offers.slice(1).some(({ number }) => number === next.offers[0]?.number);

/** @param {StateView} next */
export function accept(next) {
  const old = live.state;
  const wasFresh = live.fresh;
  live.heardAt = Date.now();
  live.fresh = true;
  const sameViewer = !!old?.seat === !!next.seat && old?.arrived_as === next.arrived_as;
  if (old?.boot === next.boot && old.revision >= next.revision && sameViewer) {
    if (!wasFresh) redraw();
    return;
  }
  // Or a player called "constructor" would seem to have a balance while balances are hidden.
  if (next.game) Object.setPrototypeOf(next.game.money, null);
  Object.setPrototypeOf(next.looks, null);
  live.state = next;
  // After a break in the connection, nobody knows how long it has waited.
  if (wasFresh && old && !old.offers.length && next.offers.length)
    live.offered = { number: next.offers[0].number, at: performance.now() };
  if (!old) {
    live.seenVersion = next.version;
    live.heard = lastTurn(next).map((event) => ({ event, at: performance.now() }));
  } else if (
    old.version !== next.version ||
    askedOf(old) !== askedOf(next) ||
    hasMovedUp(old, next)
  ) {
    // A pick or the ceremony keeps the version, but a tap aimed at what was there must fail too.
    const version = old.version === next.version ? old.version - 1 : old.version;
    if (live.sending || performance.now() - erredAt > ERROR_READ) live.error = null;
    if (live.sending) guardIfLate();
    const [at, events] = [performance.now(), eventsSince(old, next)];
    live.replaced = { version, at, hadOffer: old.offers.length > 0 };
    live.heard = [...live.heard, ...events.map((event) => ({ event, at }))].slice(-EVENTS_KEPT);
    live.seenVersion = Math.min(live.seenVersion, version);
    const wasCorrected = events.some(({ type }) => type === "corrected");
    const isSurprise = !live.sending && (wasCorrected || hasMovedUp(old, next));
    const wait = isSurprise ? SURPRISE : REACTION;
    clearTimeout(seenTimer);
    seenTimer = setTimeout(() => {
      live.seenVersion = next.version;
      redraw();
    }, wait);
  }
  redraw();
}

/** A busy page may come to a tap only after the game that it was aimed at has gone. */
export function versionSeen() {
  const { type, timeStamp = 0 } = window.event ?? {};
  const { version, at } = live.replaced;
  return type === "click" && timeStamp < at ? version : live.seenVersion;
}

export function goStale() {
  if (!live.fresh) return;
  live.fresh = false;
  redraw();
}

/** @param {string} words */
export function complain(words) {
  live.error = words;
  erredAt = performance.now();
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => {
    live.error = null;
    redraw();
  }, ERROR_SHOWN);
  redraw();
}
