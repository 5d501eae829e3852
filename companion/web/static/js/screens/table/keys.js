// The space bar is the button's twin, whatever has the focus. Enter works the focused control.

import { topDialog } from "../../core/dialog.js";
import { live, state } from "../../core/live.js";
import { send, sendAsSeen } from "../../core/requests.js";
import { questionOffer } from "../../play/controls.js";

const HOLD = 2000; // ms
const LONGEST_PRESS = 1200; // ms; longer was a hold that was let go too soon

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
  let downAt = 0;
  function release() {
    clearTimeout(holding);
    [isDown, holding] = [false, 0];
  }
  /** It is about the game as it is when the key goes down. */
  function startHolding() {
    const [offer] = state().offers;
    const meant = { version: live.seenVersion, offer: offer?.number, undo: !offer };
    return setTimeout(() => {
      holding = 0;
      send("/api/hold", meant);
    }, HOLD);
  }
  addEventListener("keydown", (event) => {
    if (event.code !== "Space" || !(isDown || isTheButton())) return;
    event.preventDefault();
    if (event.repeat) return;
    release();
    [isDown, holding, downAt] = [true, startHolding(), event.timeStamp];
    questionOffer({ base: "/api" });
  });
  addEventListener("keyup", (event) => {
    if (event.code !== "Space" || !isDown) return;
    event.preventDefault();
    if (holding && event.timeStamp - downAt <= LONGEST_PRESS) sendAsSeen("/api/press", {});
    release();
  });
  addEventListener("blur", release);
}
