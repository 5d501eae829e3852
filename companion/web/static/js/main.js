// @ts-nocheck
// Chooses the screen, and draws the whole page whenever anything changes.

import { banners } from "./banners.js";
import { draw, h, onRedraw, redraw } from "./dom.js";
import { enterHistory, historyScreen } from "./history.js";
import { listenForSpace } from "./keys.js";
import { live, onPhone, start } from "./live.js";
import { play } from "./preferences.js";
import { enterGame, gameScreen } from "./review.js";
import { drawSheet } from "./sheet.js";
import { setupScreen, startScreen } from "./start.js";
import { seatScreen, tableScreen } from "./table.js";
import { guardTaps } from "./taps.js";
import { cameraScreen, enterCamera } from "./teach.js";
import { enterWhatIf, whatIfScreen } from "./what-if.js";

const PAGES = new Map([
  ["new", { screen: startScreen }],
  ["history", { screen: historyScreen, enter: enterHistory }],
  ["game", { screen: gameScreen, enter: enterGame }],
  ["what-if", { screen: whatIfScreen, enter: enterWhatIf }],
  ["camera", { screen: cameraScreen, enter: enterCamera }],
]);
let entered = null;
let visit = new AbortController(); // ends when its page is left
let shownMain = null;
let sounded = null;

function screen({ game, setup, seat }) {
  if (onPhone) return seat ? tableScreen() : seatScreen();
  const [name, id] = location.hash.slice(1).split("/");
  const page = PAGES.get(name);
  if (entered !== location.hash) {
    entered = location.hash;
    visit.abort();
    visit = new AbortController();
    page?.enter?.(Number(id), visit.signal);
  }
  return page ? page.screen() : setup ? setupScreen() : game ? tableScreen() : startScreen();
}

function sound(state) {
  const [offer] = state.offers;
  if (sounded && offer && offer.number !== sounded.offers[0]?.number) play(offer.sure && !offer.already_out ? "offer" : "unsure");
  else if (sounded && state.version !== sounded.version) play(state.game?.settlement ? "leg" : "move");
  sounded = state;
}

onRedraw(() => {
  const { state, fresh, seenVersion } = live;
  draw(document.getElementById("app"),
    state && h(".screen", { inert: !fresh }, screen(state), banners()),
    !fresh && h(".stale", { role: "alert" }, h("p.move", state ? "Reconnecting… This may be out of date." : "Connecting…")));
  if (!state) return;
  const main = document.querySelector("main");
  if (main !== shownMain) scrollTo(0, 0);
  shownMain = main;
  drawSheet();
  sound(state);
  // For scripts: the game version that a tap would now be taken to answer.
  document.body.dataset.version = fresh && seenVersion === state.version ? seenVersion : "";
});

addEventListener("hashchange", () => {
  live.error = null;
  redraw();
});
guardTaps();
listenForSpace();
start();
redraw();
