// The banners of the table's device, which is the one that can act on them.

import { h } from "../../core/dom.js";
import { sentence, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { seatGuest } from "../../settings/roster.js";
import {
  banners,
  isOfSeats,
  noticeBanner,
  refusalBanner,
  teachingBanner,
  warningBanners,
} from "../../widgets/banners.js";
import { photo } from "../../widgets/photo.js";
import { openSheet } from "../../widgets/sheet.js";

/** @import { NoticeView } from "../../core/api.js" */

/** Until the host has read them. Seats taken before the first move give nothing away. */
function seatNotices() {
  const said = state().seat_notices.filter((one) => one.in_play);
  if (!said.length) return null;
  const props = { key: "seats", onclick: () => send("/api/seats/seen", {}) };
  const words = said.map((one) => sentence(one.message)).join(" ");
  return h("button.message.news", props, words, h("span", { "aria-hidden": true }, "✕"));
}

/** @param {string} name */
const asksToJoin = (name) =>
  h(
    ".message.row.asking",
    { key: `asks-${name}` },
    h("span.grow", t("people.asks", { player: name })),
    h("button.primary", { onclick: () => seatGuest(name) }, t("people.let_in")),
    h("button", { onclick: () => send("/api/seats/turn-away", { name }) }, t("people.not_now")),
  );

const tutorialBanner = () =>
  state().show?.kind === "tutorial" &&
  h(
    ".message.row",
    { key: "tutorial" },
    t("tutorial.showing"),
    h("button", { onclick: () => send("/api/show", {}) }, t("recap.skip")),
  );

const QUESTIONS = ["notice.pin_wanted", "notice.backup_wanted"];

/** @param {NoticeView} notice */
const asksForAPress = ({ number, message }) =>
  h(
    ".message.row.asking",
    { key: number },
    h("span.grow", sentence(message)),
    h("button", { onclick: () => send("/api/press/refuse", {}) }, t("people.not_now")),
  );

/** @param {NoticeView} notice */
function withPicture(notice) {
  if (QUESTIONS.includes(notice.message.code)) return asksForAPress(notice);
  const { number, has_picture: hasPicture } = notice;
  const words = noticeBanner(notice);
  if (!words || !hasPicture) return words;
  const [src, title] = [`/api/notice/${number}.jpg`, t("camera.view")];
  const large = () => state().notice?.number === number && h("img.saw", { src, alt: title });
  const enlarge = () => openSheet(title, large, { ofTurn: true });
  return h(".camera-saw", { key: number }, photo(src, title, enlarge), words);
}

/**
 * @param {{atGame: boolean, atCamera: boolean}} where the camera's own page says its faults
 *   beside its picture
 */
export function tableBanners({ atGame, atCamera }) {
  const { notice, warning_messages: warnings } = state();
  const [refusal, seats] = [refusalBanner(), atGame && seatNotices()];
  const stop = h("button", { onclick: () => send("/api/teach/stop", {}) }, t("teach.stop"));
  return banners(
    warningBanners(warnings.filter(({ code }) => !atCamera || !code.startsWith("fault."))),
    !atCamera && teachingBanner(stop),
    tutorialBanner(),
    refusal,
    seats,
    atGame && state().phase === "racing" && state().arrivals.map(asksToJoin),
    atGame && !refusal && notice && !(seats && isOfSeats(notice)) && withPicture(notice),
  );
}
