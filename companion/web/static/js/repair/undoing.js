// Undo and redo. Another device or the button may have mended the same mistake already.

import { t } from "../core/language.js";
import { live, state, versionSeen } from "../core/live.js";
import { sendAsSeen } from "../core/requests.js";
import { confirmSheet } from "../widgets/sheet.js";

/** @import { StateView } from "../core/api.js" */

const SAME_SLIP = 15000; // ms
const NO_ROLL = ["notice.dismissed", "notice.leaning", "notice.several"];

/** @type {Set<string>} the corrections that were made here */
const own = new Set();

/** @param {StateView} view */
const latestCorrections = ({ boot, events }) =>
  events
    .slice(events.map(({ type }) => type).lastIndexOf("game_began") + 1)
    .flatMap((event) =>
      event.type === "corrected" ? [{ key: `${boot} ${event.number}`, change: event.change }] : [],
    );

/** @param {StateView | null} after the answer to a correction that was made here */
export function noteAsOwn(after) {
  for (const { key } of after ? latestCorrections(after).slice(-1) : []) own.add(key);
}

export const correctedElsewhere = () =>
  latestCorrections(state()).filter(({ key }) => !own.has(key));

export const redo = () => sendAsSeen("/api/redo", {}).then(noteAsOwn);

export function undo() {
  const send = () => sendAsSeen("/api/undo", { pick: true }).then(noteAsOwn);
  const [last] = latestCorrections(state()).slice(-1);
  const [heard] = live.heard.filter(({ event }) => event.type === "corrected").slice(-1);
  const isRecent = heard && performance.now() - heard.at < SAME_SLIP;
  /** @param {Parameters<typeof confirmSheet>[1]} why */
  const ask = (why) => confirmSheet(t("ask.undo"), why, t("ask.undo_more"), send, { ofTurn: true });
  if (versionSeen() !== state().version) return send(); // a late tap is refused
  if (NO_ROLL.includes(state().notice?.message.code ?? "")) return ask(t("ask.undo_no_roll"));
  if (!last || own.has(last.key) || !isRecent) return send();
  return ask(t("ask.undo_why", { change: last.change }));
}
