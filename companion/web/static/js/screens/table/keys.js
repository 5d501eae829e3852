// The space bar is the button's twin, whatever has the focus. Enter works the focused control.

import { topDialog } from "../../core/dialog.js";
import { live } from "../../core/live.js";
import { sendAsSeen } from "../../core/requests.js";
import { questionOffer } from "../../play/controls.js";

const HOLD = 2000; // ms

/** Play goes on under the payouts. */
function isTheButton() {
  const dialog = topDialog();
  const inPlay = !dialog || dialog.querySelector("[data-play-goes-on]");
  return live.fresh && inPlay && document.querySelector("main.table");
}

export function listenForSpace() {
  /** From a press until its release, even if a hold has opened the box for the PIN. */
  let isDown = false;
  let holding = 0;
  function release() {
    clearTimeout(holding);
    [isDown, holding] = [false, 0];
  }
  function hold() {
    holding = 0;
    sendAsSeen("/api/hold", {});
  }
  addEventListener("keydown", (event) => {
    if (event.code !== "Space" || !(isDown || isTheButton())) return;
    event.preventDefault();
    if (event.repeat) return;
    release();
    [isDown, holding] = [true, setTimeout(hold, HOLD)];
    questionOffer({ base: "/api" });
  });
  addEventListener("keyup", (event) => {
    if (event.code !== "Space" || !isDown) return;
    event.preventDefault();
    if (holding) sendAsSeen("/api/press", {});
    release();
  });
  addEventListener("blur", release);
}
