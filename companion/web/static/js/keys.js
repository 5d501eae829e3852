// @ts-nocheck
// The space bar is the button's twin, whatever has the focus. Enter works the focused control.

import { dialogIsOpen } from "./dialog.js";
import { live, onPhone } from "./live.js";
import { send } from "./requests.js";

const HOLD = 2000; // ms
let holding = null;

const isTheButton = (event) =>
  event.code === "Space" && !onPhone && live.fresh && document.querySelector("main.table") &&
  !dialogIsOpen();

function release() {
  clearTimeout(holding);
  holding = null;
}

export function listenForSpace() {
  addEventListener("keydown", (event) => {
    if (!isTheButton(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    holding = setTimeout(() => {
      release();
      send("/api/hold");
    }, HOLD);
  });
  addEventListener("keyup", (event) => {
    if (!isTheButton(event)) return;
    event.preventDefault();
    if (holding) send("/api/press");
    release();
  });
  addEventListener("blur", release);
}
