// An answer that a screen shows, and asks for again whenever it may have changed.

import { redraw } from "./dom.js";
import { live } from "./live.js";
import { NO_ANSWER } from "./requests.js";

/**
 * @template T
 * @param {() => Promise<T>} ask
 * @returns {{value: T | null, follow: (key: string | null) => void}} a new `key` drops the value and
 *   asks again, unless it is null
 */
export function keptCurrent(ask) {
  /** @type {string | null} */
  let askedFor = null;
  const found = {
    /** @type {T | null} */
    value: null,
    /** @param {string | null} key */
    async follow(key) {
      if (key === askedFor || !live.fresh) return;
      [askedFor, found.value] = [key, null];
      if (key === null) return;
      try {
        const value = await ask();
        if (askedFor === key) found.value = value;
        redraw();
      } catch (failure) {
        if (failure === NO_ANSWER) askedFor = null;
      }
    },
  };
  return found;
}
