// What lies over the top of a screen: warnings, a refusal, a notice, a teach-in in progress.

import { changing, h } from "../core/dom.js";
import { capital, say, sentence, t } from "../core/language.js";
import { live, state } from "../core/live.js";
import { sheetIsOpen } from "./sheet.js";

/** @import { Message, NoticeView } from "../core/api.js" */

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

/** @param {unknown} [button] */
export const teachingBanner = (button) =>
  state().teaching &&
  h(".message.row.teaching", { key: "teaching" }, t("teach.in_progress"), button);

/** An open sheet shows a refusal itself. */
export function refusalBanner() {
  if (sheetIsOpen() || !live.error) return null;
  const clear = changing(() => {
    live.error = null;
  });
  return h("button.message.bad", { onclick: clear }, capital(live.error));
}

/** @param {NoticeView} notice */
export const noticeBanner = ({ number, message }) =>
  closable("news", `${state().boot}-${number}`, sentence(message));

/** @param {NoticeView} notice */
export const isOfSeats = ({ message }) => message.code.startsWith("notice.seat_");

/** With a disk that cannot be written to, which everyone must know of. @param {Message[]} warnings */
export function warningBanners(warnings) {
  const { boot, health } = state();
  const reason = health.storage.message;
  const unsaved = reason ? [{ code: "page.cannot_save", params: { reason } }] : [];
  return [...warnings, ...unsaved].map((said) =>
    closable("bad", `${boot}-${JSON.stringify(said)}`, say(said)),
  );
}

/** @param {unknown[]} children */
export const banners = (...children) => h(".messages", { role: "status" }, ...children);
