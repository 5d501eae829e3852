// The pages of the past games, which the table and the phones share.

import { openHistory } from "./history.js";
import { openPastGame } from "./past-game.js";

/** @import { Opener } from "../../core/screen.js" */
/**
 * Whoever looks at them.
 * @typedef {object} Visitor
 * @property {(title: unknown) => unknown} header
 * @property {boolean} keepsHouse whether it may delete, import, resume and rename
 * @property {() => string | null} own the player whose grades it sees unasked
 */

/** @param {string} hash @param {Visitor} visitor @returns {Opener | null} */
export function archivePage(hash, visitor) {
  const [name, id] = hash.slice(1).split("/");
  if (name === "history") return () => openHistory(visitor);
  return name === "game" ? (left) => openPastGame(left, Number(id), visitor) : null;
}
