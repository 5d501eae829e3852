// The table's device. It shows the game, or over that the page which its address names.

import { startCaller } from "../caller/caller.js";
import { cancelDialog } from "../core/dialog.js";
import { redraw } from "../core/dom.js";
import { live, state } from "../core/live.js";
import { screenStack } from "../core/screen.js";
import { openCamera } from "../screens/camera/camera.js";
import { openHistory } from "../screens/history/history.js";
import { openPastGame } from "../screens/history/past-game.js";
import { openNewGame } from "../screens/lobby/new-game.js";
import { openStartingPlaces } from "../screens/lobby/starting-places.js";
import { tableBanners } from "../screens/table/banners.js";
import { listenForSpace } from "../screens/table/keys.js";
import { openTable } from "../screens/table/table.js";
import { openWhatIf } from "../screens/what-if/what-if.js";
import { dropSheet } from "../widgets/sheet.js";
import { runPage } from "./page.js";

/** @import { Opener, OpenScreen } from "../core/screen.js" */

/** @type {Map<string, (left: AbortSignal, id: number) => OpenScreen>} */
const PAGES = new Map([
  ["new", openNewGame],
  ["history", openHistory],
  ["game", openPastGame],
  ["what-if", openWhatIf],
  ["camera", openCamera],
]);

/**
 * What lies under the page in view stays open: a look at the camera loses no names, and a
 * set-up that is cancelled no half-made repair.
 * @param {boolean} formIsOpen
 */
function wantedScreens(formIsOpen) {
  const { setup, game_id: game } = state();
  const [name, id] = location.hash.slice(1).split("/");
  const page = PAGES.get(name);
  /** @type {Array<[string, Opener]>} */
  const wanted = [];
  if (game !== null) wanted.push([`game ${game}`, openTable]);
  if (setup) wanted.push(["starting places", openStartingPlaces]);
  if (!wanted.length || (formIsOpen && name === "camera")) wanted.push(["#new", openNewGame]);
  if (page) wanted.push([location.hash, (left) => page(left, Number(id))]);
  return { wanted, atGame: !page, atCamera: name === "camera" };
}

/** @returns {OpenScreen} */
function openScreens() {
  const screens = screenStack();
  /** @type {OpenScreen | null} */
  let shown = null;
  let where = { atGame: true, atCamera: false };
  return {
    follow() {
      const { wanted, ...place } = wantedScreens(screens.has("#new"));
      const before = shown;
      [shown, where] = [screens.hold(wanted), place];
      if (shown !== before) dropSheet();
      shown.follow?.();
    },
    elements: () => [shown?.elements(), tableBanners(where)],
  };
}

addEventListener("hashchange", () => {
  live.error = null;
  cancelDialog("pin");
  redraw();
});
listenForSpace();
runPage({ base: "/api", screen: openScreens(), hear: startCaller() });
