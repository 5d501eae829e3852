// Locking this device again, or unlocking it, where the host has set a PIN.

import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { askForPin } from "./pin.js";
import { ask, attempt } from "./requests.js";
import { closeSheet } from "./sheet.js";

/** @type {{has_pin: boolean, locked: boolean} | null} */
let known = null;

export async function refreshLock() {
  known = await ask("/api/lock").catch(() => null);
  redraw();
}

/** @param {() => unknown} then */
export const unlockButton = (then) =>
  h("button", { onclick: async () => (await askForPin()) && then() }, t("pin.unlock"));

export function lockButton() {
  if (!known?.has_pin) return null;
  if (known.locked) return unlockButton(refreshLock);
  return h("button", { onclick: () => attempt("/api/lock", {}).then(closeSheet) }, t("pin.lock"));
}
