// Requests to the server. One that needs the PIN asks for it, and one that finds it busy waits.

import { say } from "./language.js";
import { accept, BASE, complain, goStale, live, onPhone } from "./live.js";
import { askForPin } from "./pin.js";

/** @import { Commands, Refusal, StateView } from "./api.js" */
/** @typedef {Pick<Refusal, "code" | "message">} Failure */

const WHEN_BUSY = 400; // ms between tries
const MOST_TRIES = 150;
const ONLY_ASKING = ["/api/what-if", "/api/teach/look"];
/** @type {Failure} */
const NO_ANSWER = { code: "offline", message: { code: "page.no_answer", params: {} } };

/** @type {Failure} */
const REPEAT = { ...NO_ANSWER, code: "repeat" }; // it is never shown

/** The changes that have been sent and not yet answered. @type {Set<string>} */
const underWay = new Set();
let lastDone = "";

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
    } else if (refusal.code !== "pin" || !(await askForPin())) throw refusal;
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

/**
 * Resolves to the answer's JSON, and otherwise rejects with a Failure.
 * @param {string} path
 * @param {object} [body]
 * @param {{method?: string, signal?: AbortSignal}} [options]
 */
export async function ask(path, body, options = {}) {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const request = { method: body ? "POST" : "GET", body: content, ...options };
  const isChange = request.method !== "GET" && !ONLY_ASKING.includes(path);
  const answer = await (isChange ? fetchedOnce : fetched)(path, request);
  const data = await answer.json().catch(() => Promise.reject(NO_ANSWER));
  if ("boot" in data && (!onPhone || path.startsWith(`${BASE}/`))) accept(data);
  return data;
}

/** @param {Failure} failure */
function shown(failure) {
  if (failure !== REPEAT) complain(say(failure.message));
  return null;
}

/** Like `ask`, but a refusal is shown on the page and resolves to null. @type {typeof ask} */
export const attempt = (...request) => ask(...request).catch(shown);

/** @param {string} path */
export const remove = (path) => attempt(path, undefined, { method: "DELETE" });

/**
 * Saves a file that may need the PIN. A plain link would save the refusal instead.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const answer = await fetched(path, {}).catch(shown);
  const file = await answer?.blob().catch(() => shown(NO_ANSWER));
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * A change to the game as this page last showed it.
 * @template {keyof Commands} Path
 * @param {Path} path
 * @param {Omit<Commands[Path], "version">} [command]
 * @returns {Promise<StateView | null>}
 */
export const send = (path, command) => attempt(path, { version: live.seenVersion, ...command });

/**
 * The same, as whoever holds this page: the table or a seat.
 * @param {"/actions" | "/offer/confirm" | "/offer/question"} path
 * @param {object} command
 * @returns {Promise<StateView | null>}
 */
export const sendAsSelf = (path, command) =>
  attempt(BASE + path, { version: live.seenVersion, ...command });
