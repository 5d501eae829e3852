// What lies over the top of every screen: warnings, a refusal, a notice, a teach-in in progress.

import { changing, h } from "./dom.js";
import { live, onPhone, state } from "./live.js";
import { attempt, send } from "./requests.js";
import { sheetIsOpen } from "./sheet.js";
import { capital } from "./text.js";

const KEY = "camelup closed";

/** The banners that have been closed in this tab, even before a reload. @type {Set<string>} */
const closed = new Set(kept()?.split("\n"));

function kept() {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null; // storage may be forbidden
  }
}

/** @param {string} key */
function close(key) {
  closed.add(key);
  try {
    sessionStorage.setItem(KEY, [...closed].slice(-50).join("\n"));
  } catch {
    // Then it stays closed until a reload.
  }
}

/**
 * @param {"bad" | "news"} kind
 * @param {string} key
 * @param {string} words
 */
const closable = (kind, key, words) =>
  !closed.has(key) &&
  h(
    `button.message.${kind}`,
    { key, onclick: changing(() => close(key)) },
    capital(words),
    h("span", { "aria-hidden": true }, "✕"),
  );

const teaching = () =>
  h(
    ".message.row.teaching",
    { key: "teaching" },
    "A teach-in is in progress, so the camera offers no rolls.",
    !onPhone && h("button", { onclick: () => attempt("/api/teach/stop", {}) }, "Stop it"),
  );

/** @param {string} words */
function refusal(words) {
  const clear = changing(() => {
    live.error = null;
  });
  return h("button.message.bad", { onclick: clear }, capital(words));
}

/** Until the host has read them. Seats taken before the first move give nothing away. */
function seatNotices() {
  const said = state().seat_notices.filter((one) => one.in_play);
  if (!said.length || onPhone || location.hash) return null;
  const props = { key: "seats", onclick: () => send("/api/seats/seen") };
  const words = said.map((one) => one.text).join(" ");
  return h("button.message.news", props, words, h("span", { "aria-hidden": true }, "✕"));
}

export function banners() {
  const { boot, notice, warnings, health } = state();
  const error = !sheetIsOpen() && live.error;
  // The camera's own page says these beside its picture.
  const onCameraPage = location.hash === "#camera";
  const saidThere = onCameraPage ? Object.values(health.camera.faults ?? {}) : [];
  const troubles = onPhone ? [] : warnings.filter((words) => !saidThere.includes(words));
  if (health.storage.problem) troubles.push(`nothing can be saved: ${health.storage.problem}`);
  const seats = seatNotices();
  const repeated = (seats || onPhone) && notice?.message.code.startsWith("notice.seat_");
  const atTheGame = onPhone ? state().seat : !location.hash;
  const news = !error && atTheGame && !repeated && notice;
  return h(
    ".messages",
    { role: "status" },
    troubles.map((words) => closable("bad", `${boot} ${words}`, words)),
    state().teaching && !onCameraPage && teaching(),
    error && refusal(error),
    seats,
    news && closable("news", `${boot} ${news.number}`, news.text),
  );
}
