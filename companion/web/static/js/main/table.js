// The table's device. It shows the game, or over that the page which its address names.

import { startCaller } from "../caller/caller.js";
import { cancelDialog } from "../core/dialog.js";
import { redraw } from "../core/dom.js";
import { keptCurrent } from "../core/fetched.js";
import { live, state } from "../core/live.js";
import { post } from "../core/requests.js";
import { screenStack } from "../core/screen.js";
import { openCamera } from "../screens/camera/camera.js";
import { archivePage } from "../screens/history/pages.js";
import { openSettings } from "../screens/host/host.js";
import { openNewGame } from "../screens/lobby/new-game.js";
import { openStartingPlaces } from "../screens/lobby/starting-places.js";
import { tableBanners } from "../screens/table/banners.js";
import { listenForSpace } from "../screens/table/keys.js";
import { openTable } from "../screens/table/table.js";
import { openWhatIf } from "../screens/what-if/what-if.js";
import { pageHeader } from "../settings/table-menu.js";
import { dropSheet } from "../widgets/sheet.js";
import { runPage } from "./page.js";

/** @import { Opener, OpenScreen } from "../core/screen.js" */
/** @import { Visitor } from "../screens/history/pages.js" */

/** @type {Map<string, Opener>} */
const PAGES = new Map([
  ["new", openNewGame],
  ["what-if", openWhatIf],
  ["camera", openCamera],
  ["settings", openSettings],
]);
/** @type {Visitor} */
const HOST = { header: pageHeader, keepsHouse: true, own: () => null };

/** A Pi without a network has no date, so it takes this device's. */
function tellTheTime() {
  const onTheWall = new Date(Date.now() - new Date().getTimezoneOffset() * 60000);
  return post("/api/clock", { now: onTheWall.toISOString().slice(0, 16) });
}

/**
 * What lies under the page in view stays open: a look at the camera loses no names, and a
 * set-up that is cancelled no half-made repair.
 * @param {boolean} formIsOpen
 */
function wantedScreens(formIsOpen) {
  const { setup, game_id: game } = state();
  const name = location.hash.slice(1);
  const page = PAGES.get(name) ?? archivePage(location.hash, HOST);
  /** @type {Array<[string, Opener]>} */
  const wanted = [];
  if (game !== null) wanted.push([`game ${game}`, openTable]);
  if (setup) wanted.push(["starting places", openStartingPlaces]);
  if (!wanted.length || (formIsOpen && name === "camera")) wanted.push(["#new", openNewGame]);
  if (page) wanted.push([location.hash, page]);
  return { wanted, atGame: !page, atCamera: name === "camera" };
}

/** @returns {OpenScreen} */
function openScreens() {
  const [screens, clock] = [screenStack(), keptCurrent(tellTheTime)];
  /** @type {OpenScreen | null} */
  let shown = null;
  let where = { atGame: true, atCamera: false };
  return {
    follow() {
      clock.follow(`${state().boot} ${!state().setup}`);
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
runPage({ base: "/api", staysAwake: true, screen: openScreens(), hear: startCaller() });
