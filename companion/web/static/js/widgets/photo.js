// A picture from the camera. Where it needs the PIN, a button asks for that.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { askForPin } from "../core/pin.js";

/** The pictures that were refused for want of the PIN. @type {Set<string>} */
const locked = new Set();

function unlock() {
  locked.clear();
  redraw();
}

/** @param {string} src @param {string} alt @param {() => void} [onclick] */
export function photo(src, alt, onclick) {
  const ask = () => askForPin().then(unlock);
  if (locked.has(src)) return h("button.photo", { onclick: ask }, t("offer.show_picture"));
  const lock = () => {
    locked.add(src);
    redraw();
  };
  const image = h("img.photo", { src, alt, onerror: lock });
  return onclick ? h("button.plain", { onclick }, image) : image;
}
