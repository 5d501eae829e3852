// Requests to the server, typed by their paths. One that needs the PIN asks for it, and one that
// finds the server busy waits. `get` and `post` reject with a Failure; the rest show it, and give null.

import { say } from "./language.js";
import { accept, complain, goStale, live, versionSeen } from "./live.js";
import { askForPin } from "./pin.js";

/** @import { Deletes, Gets, Posts, Refusal } from "./api.js" */
/** @typedef {Pick<Refusal, "code" | "message">} Failure */
/** @template T @typedef {T extends unknown ? Omit<T, "version"> : never} Unversioned */

const WHEN_BUSY = 400; // ms between tries
const MOST_TRIES = 150;
const ONLY_ASKING = ["/api/what-if", "/api/teach/look", "/api/repair/draft", "/api/repair/preview"];
const MOVES = /\/(actions|undo|redo|reveal|press|hold|offer\/confirm)$/;
const GIVEN_UP = 10000; // ms; a move that has had no answer by then holds up no other
// A page asks for these by itself, so a PIN box would come as a surprise.
const POLLED = ["/api/teach/look", "/api/cameras"];
/** @type {Failure} */
export const NO_ANSWER = { code: "offline", message: { code: "page.no_answer", params: {} } };

/** @type {Failure} */
const REPEAT = { ...NO_ANSWER, code: "repeat" }; // it is never shown

/** @type {Failure} */
const TOO_SOON = { code: "sending", message: { code: "page.still_sending", params: {} } };

/** The requests that have been sent and not yet answered. @type {Set<string>} */
const underWay = new Set();
let lastDone = "";
/** A second could overtake it, and be taken for the same player's. @type {{key: string, version: number, at: number} | null} */
let move = null;

/**
 * Resolves to a successful response, and otherwise rejects with a Failure.
 * @param {string} path
 * @param {RequestInit} request
 */
async function fetched(path, request) {
  for (let tries = 1; ; tries += 1) {
    /** @type {Failure} */
    let refusal;
    try {
      const answer = await fetch(path, request);
      if (answer.ok) return answer;
      refusal = await answer.json();
    } catch {
      if (!request.signal?.aborted) goStale();
      throw NO_ANSWER;
    }
    if (refusal.code === "busy" && tries < MOST_TRIES) {
      await new Promise((resume) => setTimeout(resume, WHEN_BUSY));
    } else if (refusal.code !== "pin" || POLLED.includes(path) || !(await askForPin()))
      throw refusal;
  }
}

/**
 * An impatient second try at a change is dropped, whether or not the first has been answered.
 * @param {string} path
 * @param {RequestInit} request
 */
async function fetchedOnce(path, request) {
  const key = `${request.method} ${path} ${request.body}`;
  if (underWay.has(key)) throw REPEAT;
  if (MOVES.test(path) && live.state) {
    const [{ version }, at] = [live.state, performance.now()];
    if (move?.version === version && underWay.has(move.key) && at - move.at < GIVEN_UP)
      throw TOO_SOON;
    move = { key, version, at };
  }
  underWay.add(key);
  try {
    const answer = await fetched(path, request);
    lastDone = key;
    return answer;
  } catch (failure) {
    throw key === lastDone && /** @type {Failure} */ (failure).code === "stale" ? REPEAT : failure;
  } finally {
    underWay.delete(key);
  }
}

/** @param {string} path @param {RequestInit} request */
async function answerTo(path, request) {
  const isChange = request.method !== "GET" && !ONLY_ASKING.includes(path);
  live.sending += Number(isChange);
  try {
    const answer = await (isChange ? fetchedOnce : fetched)(path, request);
    const data = await answer.json().catch(() => Promise.reject(NO_ANSWER));
    if ("boot" in data && path.startsWith(`${live.base}/`)) accept(data);
    return data;
  } finally {
    live.sending -= Number(isChange);
  }
}

/** @param {Failure} failure */
export function shown(failure) {
  if (failure !== REPEAT) complain(say(failure.message));
  return null;
}

/**
 * @template {keyof Gets} Path
 * @param {Path} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<Gets[Path]>}
 */
export const get = (path, signal) => answerTo(path, { method: "GET", signal });

/**
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {Posts[Path]["body"]} body
 * @returns {Promise<Posts[Path]["answer"]>}
 */
export const post = (path, body) =>
  answerTo(path, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });

/** @template {keyof Gets} Path @param {Path} path */
export const load = (path) => get(path).catch(shown);

/**
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {Posts[Path]["body"]} body
 */
export const send = (path, body) => post(path, body).catch(shown);

/**
 * A change to the game as this page last showed it.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {Unversioned<Posts[Path]["body"]>} body
 */
export const sendAsSeen = (path, body) =>
  send(path, /** @type {Posts[Path]["body"]} */ ({ version: versionSeen(), ...body }));

/** @param {keyof Deletes} path @returns {Promise<object | null>} */
export const remove = (path) => answerTo(path, { method: "DELETE" }).catch(shown);

/**
 * Saves a file that may need the PIN. A plain link would save the refusal instead.
 * @param {string} path
 * @param {string} name
 * @param {(failure: Failure) => unknown} [refused]
 */
export async function download(path, name, refused = shown) {
  if (underWay.has(path)) return;
  underWay.add(path);
  try {
    const file = await (await fetched(path, {})).blob().catch(() => Promise.reject(NO_ANSWER));
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    setTimeout(() => underWay.delete(path), 1000); // a double tap saves one
  } catch (failure) {
    underWay.delete(path);
    refused(/** @type {Failure} */ (failure));
  }
}
