// How other screens join: the players' phones, and a television.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/live.js";
import { get, send } from "../core/requests.js";
import { openSheet } from "../widgets/sheet.js";

const ASK_AGAIN = 30000; // ms; the Pi's address changes when its hotspot starts

/** The phones' address, null until it has come. `follow` keeps it current. */
export function invitation() {
  let askedAt = 0;
  const found = {
    /** @type {string | null} */
    address: null,
    async follow() {
      if (Date.now() - askedAt <= ASK_AGAIN) return;
      askedAt = Date.now();
      found.address = (await get("/api/invitation").catch(() => found)).address;
      redraw();
    },
  };
  return found;
}

/** @param {string | null} address */
export function qrCode(address) {
  const src = `/api/invitation.svg?${encodeURIComponent(address ?? "")}`;
  return address && h("img.qr", { src, alt: t("join.code", { address }) });
}

/** @param {string} title @param {(address: string | null) => unknown} content */
function openInvitation(title, content) {
  const found = invitation();
  openSheet(title, () => content(found.address), { follow: found.follow });
}

/** @param {string | null} address */
function phones(address) {
  const { seats } = state();
  /** @param {string} name */
  const free = (name) =>
    h(
      "button",
      { onclick: () => send("/api/seats/free", { name }) },
      t("join.free", { player: name }),
    );
  return [
    h(
      ".row.wrap",
      qrCode(address),
      h(
        ".stack.invitation",
        h("p", t("join.scan")),
        h("b.address", address),
        h("p.faint", t("join.mobile_data")),
      ),
    ),
    h(".row.wrap", seats.map(free)),
  ];
}

export const openPhones = () => openInvitation(t("join.phones"), phones);

/** @param {string | null} address */
const television = (address) => [
  h("p", t("join.television_how")),
  h("b.address.move", address?.replace(/seat$/, "tv")),
  h("a.button", { href: "/tv", target: "_blank" }, t("join.television_here")),
];

export const openTelevision = () => openInvitation(t("join.television"), television);
