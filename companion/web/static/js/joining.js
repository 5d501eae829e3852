// How other screens join: the players' phones, and a television.

import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { state } from "./live.js";
import { ask, attempt } from "./requests.js";
import { openSheet } from "./sheet.js";

const ASK_AGAIN = 30000; // ms; the Pi's address changes when its hotspot starts

/** @type {string | null} */
let address = null;
let askedAt = 0;

/** The phones' address, or null until it has come. */
export function joinAddress() {
  if (Date.now() - askedAt > ASK_AGAIN) {
    askedAt = Date.now();
    ask("/api/invitation").then(
      (found) => {
        address = found.address;
        redraw();
      },
      () => null,
    );
  }
  return address;
}

export function qrCode() {
  const known = joinAddress();
  const src = `/api/invitation.svg?${encodeURIComponent(known ?? "")}`;
  return known && h("img.qr", { src, alt: t("join.code", { address: known }) });
}

function phones() {
  const { game, seats } = state();
  /** @param {string} name */
  const free = (name) =>
    h(
      "button",
      { onclick: () => attempt("/api/seats/free", { name }) },
      t("join.free", { player: name }),
    );
  return [
    game?.options.cards === "phones" && h("p.trouble", t("join.cards")),
    h(
      ".row.wrap",
      qrCode(),
      h(
        ".stack.invitation",
        h("p", t("join.scan")),
        h("b.address", joinAddress()),
        h("p.faint", t("join.mobile_data")),
      ),
    ),
    h(".row.wrap", seats.map(free)),
  ];
}

export const openPhones = () => openSheet(t("join.phones"), phones);

const television = () => [
  h("p", t("join.television_how")),
  h("b.address.move", joinAddress()?.replace(/seat$/, "tv")),
  h("a.button", { href: "/tv", target: "_blank" }, t("join.television_here")),
];

export const openTelevision = () => openSheet(t("join.television"), television);
