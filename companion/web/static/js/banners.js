// What lies over the top of every screen: warnings, a refusal, a notice, a teach-in in progress.

import { changing, h } from "./dom.js";
import { capital, say, sentence, t } from "./language.js";
import { live, onPhone, state } from "./live.js";
import { photo } from "./photo.js";
import { attempt, send } from "./requests.js";
import { openSheet, sheetIsOpen } from "./sheet.js";

/** @import { Message, NoticeView } from "./api.js" */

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
    t("teach.in_progress"),
    !onPhone && h("button", { onclick: () => attempt("/api/teach/stop", {}) }, t("teach.stop")),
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
  const words = said.map((one) => sentence(one.message)).join(" ");
  return h("button.message.news", props, words, h("span", { "aria-hidden": true }, "✕"));
}

/** @param {NoticeView} notice @param {string} key */
function noticed({ number, message, has_picture: hasPicture }, key) {
  const words = closable("news", key, sentence(message));
  if (!words || !hasPicture || onPhone) return words;
  const [src, title] = [`/api/notice/${number}.jpg`, t("camera.view")];
  const large = () => state().notice?.number === number && h("img.saw", { src, alt: title });
  const enlarge = () => openSheet(title, large, { ofTurn: true });
  return h(".camera-saw", { key: number }, photo(src, title, enlarge), words);
}

/** @returns {Message[]} */
function troubles() {
  const { warning_messages: warnings, health } = state();
  // The camera's own page says its faults beside its picture.
  const isNews = (/** @type {Message} */ { code }) =>
    location.hash !== "#camera" || !code.startsWith("fault.");
  const reason = health.storage.message;
  const unsaved = reason ? [{ code: "page.cannot_save", params: { reason } }] : [];
  return [...(onPhone ? [] : warnings.filter(isNews)), ...unsaved];
}

export function banners() {
  const { boot, notice } = state();
  const error = !sheetIsOpen() && live.error;
  const seats = seatNotices();
  const repeated = (seats || onPhone) && notice?.message.code.startsWith("notice.seat_");
  const atTheGame = onPhone ? state().seat : !location.hash;
  const news = !error && atTheGame && !repeated && notice;
  return h(
    ".messages",
    { role: "status" },
    troubles().map((said) => closable("bad", `${boot}-${JSON.stringify(said)}`, say(said))),
    state().teaching && location.hash !== "#camera" && teaching(),
    error && refusal(error),
    seats,
    news && noticed(news, `${boot}-${news.number}`),
  );
}
