// Putting one turn right: one that was missed, entered twice, or entered wrongly.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { game } from "../core/live.js";
import { load } from "../core/requests.js";
import { openSheet } from "../widgets/sheet.js";
import { askAction } from "./ask-action.js";

/** @import { LogEntry } from "../core/api.js" */
/** @import { Proposal, Propose } from "./preview.js" */
/** @typedef {() => unknown} Back */
/** @typedef {(propose: Propose, entry: LogEntry, version: number, back: Back) => void} Mend */

const LAST_TURNS = 24;

/** @param {LogEntry} entry */
export const isTurn = ({ action }) =>
  ["roll", "ticket", "tile", "finish", "partner"].includes(action.action);

/** @param {Event} event */
const hide = ({ target }) => /** @type {Element} */ (target).setAttribute("hidden", "");

/** The camera's picture of a roll, if there is one and this device may see it. @param {LogEntry} entry */
export const rollPicture = ({ picture: number }) =>
  number !== null &&
  h("img.thumb", { src: `/api/roll/${number}.jpg`, alt: t("offer.picture"), onerror: hide });

/**
 * @param {string} title
 * @param {unknown[]} rows
 * @param {Back} back
 * @param {unknown} [above]
 */
function list(title, rows, back, above) {
  const shown = rows.length ? h("ol.turns", rows) : h("p", t("repair.nothing_yet"));
  openSheet(title, () => [above, shown, h("button", { onclick: back }, t("page.back"))]);
}

/**
 * Lists the last turns, newest first.
 * @param {string} title
 * @param {(entry: LogEntry, version: number, back: Back) => unknown} chosen
 * @param {Back} back
 */
export async function pickTurn(title, chosen, back) {
  const found = await load("/api/log");
  if (!found) return;
  const again = () => pickTurn(title, chosen, back);
  /** @param {LogEntry} entry */
  const row = (entry) => {
    const onclick = () => chosen(entry, found.version, again);
    const leg = h("span.tag", t("table.leg", { leg: entry.leg }));
    return h(
      "li",
      h("button", { onclick }, leg, h("span.grow", say(entry.message)), rollPicture(entry)),
    );
  };
  list(title, found.log.filter(isTurn).slice(-LAST_TURNS).reverse().map(row), back);
}

/**
 * @param {Propose} propose
 * @param {{index: number, turn: string | null}} place
 * @param {number} version
 * @param {Back} back
 * @param {boolean} [onlyRolls]
 */
export function addTurn(propose, { index, turn }, version, back, onlyRolls) {
  askAction(
    turn ? t("repair.what_did", { player: turn }) : t("repair.what_happened"),
    (action, again) =>
      propose({ edit: () => ({ op: "insert", index, version, action, shift: true }), back: again }),
    { back, onlyRolls },
  );
}

/**
 * @param {Propose} propose
 * @param {Back} back
 * @param {string} [seenTwice] a die that has come again, which shows that a roll was missed
 */
export async function missedTurn(propose, back, seenTwice) {
  const found = await load("/api/log");
  if (!found) return;
  const again = () => missedTurn(propose, back, seenTwice);
  /**
   * @param {{index: number, turn: string | null}} place
   * @param {string} when
   */
  const gap = (place, when) => {
    const onclick = () => addTurn(propose, place, found.version, again, !!seenTwice);
    const whose = place.turn && h("span.tag", t("repair.turn_of", { player: place.turn }));
    return h("li", h("button", { onclick }, h("span.grow", when), whose));
  };
  const now = { index: found.log.length, turn: game().turn };
  const earlier = found.log.slice(-LAST_TURNS).reverse();
  const rows = [
    !game().over && gap(now, t("repair.just_now")),
    ...earlier.map((entry) => gap(entry, t("repair.before", { action: entry.message }))),
  ];
  list(
    t("repair.when"),
    rows,
    back,
    seenTwice && h("p", t("repair.seen_twice", { die: seenTwice })),
  );
}

/** @type {Mend} */
export const deleteTurn = (propose, { index }, version, back) =>
  propose({ edit: () => ({ op: "delete", index, version, shift: true }), back });

/** @type {Mend} */
export function changePlayer(propose, entry, version, back) {
  const again = () => changePlayer(propose, entry, version, back);
  /** @param {string} player */
  const button = (player) => {
    const { index } = entry;
    const action = { ...entry.action, player };
    /** @type {Proposal["edit"]} */
    const edit = () => ({ op: "replace", index, version, action, shift: true });
    return h("button", { onclick: () => propose({ edit, back: again }) }, player);
  };
  const others = game().players.filter(({ name }) => name !== entry.action.player);
  openSheet(t("repair.who_was_it"), () => [
    h("p", t("repair.instead_of", { action: entry.message })),
    h(
      ".choices",
      others.map(({ name }) => button(name)),
    ),
    h("button", { onclick: back }, t("page.back")),
  ]);
}

/** @type {Mend} */
export function changeAction(propose, entry, version, back) {
  const { index } = entry;
  askAction(
    t("repair.what_really"),
    (action, again) =>
      propose({ edit: () => ({ op: "replace", index, version, action }), back: again }),
    {
      back,
      above: h(
        ".row.instead",
        rollPicture(entry),
        h("p", t("repair.instead_of", { action: entry.message })),
      ),
    },
  );
}
