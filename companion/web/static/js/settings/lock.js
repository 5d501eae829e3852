// Locking this device again, or unlocking it, where the host has set a PIN.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { askForPin } from "../core/pin.js";
import { get, send } from "../core/requests.js";
import { closeAfter } from "../widgets/sheet.js";

/** @import { LockView } from "../core/api.js" */

/** @param {() => unknown} then */
export const unlockButton = (then) =>
  h("button", { onclick: async () => (await askForPin()) && then() }, t("pin.unlock"));

/** Asks how the lock stands, and gives the function that draws its button. */
export function lockButton() {
  /** @type {LockView | null} */
  let known = null;
  async function refresh() {
    known = await get("/api/lock").catch(() => null);
    redraw();
  }
  refresh();
  return () => {
    if (!known?.has_pin) return null;
    if (known.locked) return unlockButton(refresh);
    return h("button", { onclick: () => closeAfter(send("/api/lock", {})) }, t("pin.lock"));
  };
}
