// @ts-nocheck
// The space bar is the button's twin, whatever has the focus. Enter works the focused control.

import { dialogIsOpen } from "../../core/dialog.js";
import { live } from "../../core/live.js";
import { sendAsSeen } from "../../core/requests.js";

const HOLD = 2000; // ms
let holding = null;

const isTheButton = (event) =>
  event.code === "Space" && live.fresh && document.querySelector("main.table") &&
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
      sendAsSeen("/api/hold", {});
    }, HOLD);
  });
  addEventListener("keyup", (event) => {
    if (!isTheButton(event)) return;
    event.preventDefault();
    if (holding) sendAsSeen("/api/press", {});
    release();
  });
  addEventListener("blur", release);
}
