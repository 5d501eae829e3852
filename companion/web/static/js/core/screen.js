// A screen's life: it is opened, it follows the table and is drawn, and it is left.

/**
 * Whatever it must remember lives in the function that opened it, and so dies with it.
 * @typedef {object} OpenScreen
 * @property {() => unknown} elements changes nothing
 * @property {() => unknown} [follow] is called before each drawing, to catch up with the table
 */
/** @typedef {(left: AbortSignal) => OpenScreen} Opener */

/** A place for one screen at a time. A screen stays open for as long as its name is asked for. */
export function screenSlot() {
  /** @type {{name: string, screen: OpenScreen, visit: AbortController} | null} */
  let held = null;
  return {
    /** @param {string} name @param {Opener} open */
    hold(name, open) {
      if (held?.name === name) return held.screen;
      held?.visit.abort();
      const visit = new AbortController();
      held = { name, screen: open(visit.signal), visit };
      return held.screen;
    },
    empty() {
      held?.visit.abort();
      held = null;
    },
  };
}
