// The server's state, kept current, and the requests that change it.

import { redraw } from "./dom.js";
import { askForPin } from "./pin.js";

export const onPhone = location.pathname === "/seat";
const BASE = onPhone ? "/api/seat" : "/api";
const SILENCE = 5500; // ms; the server beats every 2 s
const REACTION = 250; // ms; a tap sooner than this after a change was aimed at the page before it

export const live = { state: null, fresh: false, error: null, seenVersion: null };
let source = null;
let heard = 0;
let streamAgainAt = 0;
let errorTimer = 0;

function accept(state) {
  const old = live.state;
  const wasFresh = live.fresh;
  heard = Date.now();
  live.fresh = true;
  if (old?.boot === state.boot && old.revision >= state.revision && !!old.seat === !!state.seat) {
    if (!wasFresh) redraw();
    return;
  }
  live.state = state;
  if (!old) live.seenVersion = state.version;
  else if (old.version !== state.version) {
    live.error = null;
    setTimeout(() => {
      live.seenVersion = state.version;
      redraw();
    }, REACTION);
  }
  redraw();
}

function goStale() {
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
  source = new EventSource(`${BASE}/events`);
  source.onmessage = (event) => accept(JSON.parse(event.data));
  source.addEventListener("beat", () => (heard = Date.now()));
  source.onerror = () => {
    // Refused, as when many pages are open: ask every second for a while instead.
    streamAgainAt = Date.now() + (source.readyState === EventSource.CLOSED ? 10000 : 0);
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

export function complain(message) {
  live.error = message;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => {
    live.error = null;
    redraw();
  }, 7000);
  redraw();
}

/** Resolves to the answer. Rejects with {error, code}. */
export async function ask(path, body, method = body === undefined ? "GET" : "POST") {
  let answer, data;
  try {
    const content = body instanceof Blob ? body : JSON.stringify(body);
    answer = await fetch(path, { method, body: content });
    data = await answer.json();
  } catch {
    goStale();
    throw { code: "offline", error: "the table did not answer; check whether that went through" };
  }
  if (data.code === "pin" && (await askForPin())) return ask(path, body, method);
  if (!answer.ok) throw data;
  if (data.revision && (!onPhone || path.startsWith(`${BASE}/`))) accept(data);
  return data;
}

/** Like `ask`, but a refusal is shown on the page and resolves to null. */
export const attempt = (...request) =>
  ask(...request).catch((refusal) => {
    complain(refusal.error);
    return null;
  });

/** Saves a file that may need the PIN. A plain link would save the refusal instead. */
export async function download(path, name) {
  try {
    const answer = await fetch(path);
    if (answer.ok) {
      const href = URL.createObjectURL(await answer.blob());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
      return;
    }
    const refusal = await answer.json();
    if (refusal.code !== "pin") complain(refusal.error);
    else if (await askForPin()) await download(path, name);
  } catch {
    complain("the table did not answer");
  }
}

/** A change to the game as this page last showed it. */
export const send = (path, body = {}) => attempt(path, { version: live.seenVersion, ...body });

/** The same, as whoever holds this page: the table or a seat. */
export const sendAsSelf = (path, body) => send(BASE + path, body);
