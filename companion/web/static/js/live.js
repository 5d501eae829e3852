// The server's state, kept current.

import { redraw } from "./dom.js";

/** @import { GameView, StateView } from "./api.js" */

export const onPhone = location.pathname === "/seat";
export const onTelevision = location.pathname === "/tv";
export const BASE = onPhone ? "/api/seat" : "/api";
const SILENCE = 5500; // ms; the server beats every 2 s
const REACTION = 250; // ms; a tap sooner than this after a change was aimed at the page before it
const ERROR_SHOWN = 7000; // ms

/** @type {{state: StateView | null, fresh: boolean, error: string | null, seenVersion: number}} */
export const live = { state: null, fresh: false, error: null, seenVersion: -1 };
/** @type {EventSource | null} */
let source = null;
let heard = 0;
let streamAgainAt = 0;
let errorTimer = 0;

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

/** One person plays with rendered dice, as in the demo, so there are no pieces to move. */
export function hasNoTable() {
  const { demo, health, game: shown } = state();
  return (demo === "on" || health.camera.kind === "demo") && !!shown?.hand;
}

/** @param {StateView} next */
export function accept(next) {
  const old = live.state;
  const wasFresh = live.fresh;
  heard = Date.now();
  live.fresh = true;
  if (old?.boot === next.boot && old.revision >= next.revision && !!old.seat === !!next.seat) {
    if (!wasFresh) redraw();
    return;
  }
  // Or a player called "constructor" would seem to have a balance while balances are hidden.
  if (next.game) Object.setPrototypeOf(next.game.money, null);
  live.state = next;
  if (!old) live.seenVersion = next.version;
  else if (old.version !== next.version) {
    live.error = null;
    setTimeout(() => {
      live.seenVersion = next.version;
      redraw();
    }, REACTION);
  }
  redraw();
}

export function goStale() {
  if (!live.fresh) return;
  live.fresh = false;
  redraw();
}

function poll() {
  fetch(`${BASE}/state`)
    .then((answer) => (answer.ok ? answer.json() : Promise.reject()))
    .then(accept, goStale);
}

function disconnect() {
  source?.close();
  source = null;
}

export function connect() {
  disconnect();
  const opened = new EventSource(`${BASE}/events`);
  source = opened;
  opened.onmessage = (event) => accept(JSON.parse(event.data));
  opened.addEventListener("beat", () => {
    heard = Date.now();
  });
  opened.onerror = () => {
    // Refused, as when many pages are open: ask every second for a while instead.
    streamAgainAt = Date.now() + (opened.readyState === EventSource.CLOSED ? 10000 : 0);
    disconnect();
    poll();
  };
}

function wake() {
  goStale();
  if (document.hidden) disconnect();
  else connect();
}

export function start() {
  connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("offline", goStale);
  setInterval(() => {
    if (document.hidden) return;
    if (live.fresh && Date.now() - heard > SILENCE) {
      goStale();
      disconnect();
    }
    if (!source || !live.fresh) poll();
    if (!source && Date.now() >= streamAgainAt) connect();
  }, 1000);
}

/** @param {string} words */
export function complain(words) {
  live.error = words;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => {
    live.error = null;
    redraw();
  }, ERROR_SHOWN);
  redraw();
}
