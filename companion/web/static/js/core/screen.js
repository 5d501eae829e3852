// A screen's life: it is opened, it follows the table and is drawn, and it is left.

/**
 * Whatever it must remember lives in the function that opened it, and so dies with it.
 * @typedef {object} OpenScreen
 * @property {() => unknown} elements changes nothing
 * @property {() => unknown} [follow] is called before each drawing, to catch up with the table
 */
/** @typedef {(left: AbortSignal) => OpenScreen} Opener */

/** The open screens, by name. One stays open for as long as it is asked for, even under others. */
export function screenStack() {
  /** @type {Map<string, {screen: OpenScreen, visit: AbortController}>} */
  const open = new Map();
  return {
    has: (/** @type {string} */ name) => open.has(name),
    /** Gives the topmost. @param {Array<[string, Opener]>} wanted from the bottom up */
    hold(wanted) {
      for (const [name, { visit }] of open) {
        if (wanted.some(([one]) => one === name)) continue;
        open.delete(name);
        visit.abort();
      }
      const screens = wanted.map(([name, opener]) => {
        const visit = new AbortController();
        const held = open.get(name) ?? { screen: opener(visit.signal), visit };
        open.set(name, held);
        return held.screen;
      });
      return screens[screens.length - 1];
    },
  };
}
