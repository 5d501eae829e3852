// What has happened since the page was last drawn. What happened while it was away is not news.

import { live } from "./live.js";

/** @import { StateView } from "./api.js" */
/** @typedef {StateView["events"][number]} TableEvent */

/** @type {{boot: string, number: number} | null} */
let seen = null;

/** Call it once for each drawing. @returns {TableEvent[] | null} null after a break */
export function newEvents() {
  const before = seen;
  if (!live.state || !live.fresh) {
    seen = null;
    return null;
  }
  const { boot, events } = live.state;
  seen = { boot, number: events[events.length - 1]?.number ?? 0 };
  return before?.boot === boot ? events.filter(({ number }) => number > before.number) : null;
}
