// The table's device. It shows the game, or over that the page which its address names.

import { startCaller } from "../caller/caller.js";
import { redraw } from "../core/dom.js";
import { live, state } from "../core/live.js";
import { screenSlot } from "../core/screen.js";
import { openCamera } from "../screens/camera/camera.js";
import { openHistory } from "../screens/history/history.js";
import { openPastGame } from "../screens/history/past-game.js";
import { openNewGame } from "../screens/lobby/new-game.js";
import { openStartingPlaces } from "../screens/lobby/starting-places.js";
import { tableBanners } from "../screens/table/banners.js";
import { listenForSpace } from "../screens/table/keys.js";
import { openTable } from "../screens/table/table.js";
import { openWhatIf } from "../screens/what-if/what-if.js";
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

/** @returns {[string, Opener]} */
function home() {
  const { setup, game_id: id } = state();
  if (setup) return ["starting places", openStartingPlaces];
  return id === null ? ["new", openNewGame] : [`game ${id}`, openTable];
}

/** What lies under a page stays open, so a look at the camera loses no names. @returns {OpenScreen} */
function openScreens() {
  const [under, over] = [screenSlot(), screenSlot()];
  /** @type {OpenScreen | null} */
  let shown = null;
  let where = { atGame: true, atCamera: false };
  return {
    follow() {
      const [name, id] = location.hash.slice(1).split("/");
      const [homeName, openHome] = home();
      const page = name !== homeName && PAGES.get(name);
      shown = under.hold(homeName, openHome);
      if (page) shown = over.hold(location.hash, (left) => page(left, Number(id)));
      else over.empty();
      where = { atGame: !page, atCamera: name === "camera" };
      shown.follow?.();
    },
    elements: () => [shown?.elements(), tableBanners(where)],
  };
}

addEventListener("hashchange", () => {
  live.error = null;
  redraw();
});
listenForSpace();
runPage({ base: "/api", screen: openScreens(), hear: startCaller() });
