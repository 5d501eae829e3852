// Modal dialogs. Safari has had an element for them only since 15.4, so these are made of divs.

import { draw, h } from "./dom.js";
import { clearOfFinger, guardWhatWasUncovered } from "./taps.js";

/** @typedef {{id: string, cancel: () => unknown, opener: Element | null}} Layer */

const FOCUSABLE = "button:enabled, a[href], input, select, summary, [tabindex='0']";
/** The topmost is last. @type {Layer[]} */
let layers = [];

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const topmost = () => layers[layers.length - 1];

const dialogIsOpen = () => layers.length > 0;

/** The dialog that has the keyboard, if any. */
export const topDialog = () => (dialogIsOpen() ? element(topmost().id) : null);

function coverTheRest() {
  for (const id of ["app", "sheet", "pin"]) {
    element(id).toggleAttribute("inert", dialogIsOpen() && id !== topmost().id);
  }
  document.documentElement.classList.toggle("covered", dialogIsOpen());
}

/**
 * Opens the dialog, or draws it afresh. Its heading must have the id `${id}-title`.
 * @param {"sheet" | "pin"} id
 * @param {unknown} content
 * @param {{cancel: () => unknown, wide?: boolean, sticky?: boolean, brief?: boolean}} options a `sticky` one
 *   holds work, so a stray tap beside it does not close it; a `brief` one expects a quick tap
 */
export function showDialog(id, content, { cancel, wide, sticky, brief }) {
  /** @param {Event} event */
  const onclick = ({ target, currentTarget }) => target === currentTarget && !sticky && cancel();
  const props = { role: "dialog", "aria-modal": true, "aria-labelledby": `${id}-title` };
  const dialog = h(".dialog", { ...props, class: wide && "wide", tabindex: 0 }, content);
  const before = element(id).querySelector(".dialog > *");
  draw(element(id), h(".backdrop", { onclick }, dialog));
  guardWhatWasUncovered();
  const box = /** @type {HTMLElement} */ (element(id).querySelector(".dialog"));
  if (box.firstElementChild !== before) {
    box.scrollTop = 0;
    if (brief) clearOfFinger(box);
    else box.style.top = "";
  }
  if (layers.some((layer) => layer.id === id)) return;
  layers.push({ id, cancel, opener: document.activeElement });
  coverTheRest();
  const first = element(id).querySelector("[type=password]") ?? box;
  /** @type {HTMLElement} */ (first).focus({ preventScroll: true });
}

/** @param {"sheet" | "pin"} id */
export function hideDialog(id) {
  const layer = layers.find((one) => one.id === id);
  if (!layer) return;
  layers = layers.filter((one) => one !== layer);
  draw(element(id));
  guardWhatWasUncovered();
  coverTheRest();
  /** @type {HTMLElement | null} */ (layer.opener)?.focus({ preventScroll: true });
}

/** @param {"sheet" | "pin"} id */
export const cancelDialog = (id) => layers.find((layer) => layer.id === id)?.cancel();

addEventListener("keydown", (event) => {
  if (!dialogIsOpen()) return;
  if (event.key === "Escape") topmost().cancel();
  if (event.key !== "Tab") return;
  const stops = /** @type {HTMLElement[]} */ ([
    ...element(topmost().id).querySelectorAll(FOCUSABLE),
  ]);
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const [edge, next] = event.shiftKey ? [0, stops.length - 1] : [stops.length - 1, 0];
  if (at >= 0 && at !== edge) return;
  event.preventDefault();
  stops[next].focus();
});
