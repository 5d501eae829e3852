// Chooses the screen, and draws the whole page whenever anything changes.

import { banners } from "./banners.js";
import { hear } from "./caller/caller.js";
import { draw, h, onRedraw, redraw } from "./dom.js";
import { closeTip, drawTip, listenForFigures } from "./explain.js";
import { fitPanels } from "./fit.js";
import { happenings } from "./happenings.js";
import { enterHistory, historyScreen } from "./history.js";
import { animateCamels } from "./hops.js";
import { listenForSpace } from "./keys.js";
import { t } from "./language.js";
import { live, onPhone, onTelevision, start, state } from "./live.js";
import { shownGame } from "./pacing.js";
import { enterGame, gameScreen } from "./past-game.js";
import { phoneScreen } from "./phone.js";
import { loadPreferredLanguage } from "./preferences.js";
import { drawSheet } from "./sheet.js";
import { setupScreen, startScreen } from "./start.js";
import { tableScreen } from "./table.js";
import { guardTaps } from "./taps.js";
import { cameraScreen, enterCamera } from "./teach.js";
import { televisionScreen } from "./television.js";
import { playFor } from "./tunes.js";
import { enterWhatIf, whatIfScreen } from "./what-if.js";

/** @import { CamelMoved, GameView } from "./api.js" */
/** @import { TableEvent } from "./happenings.js" */

const RETRY = 1000; // ms

/** @type {Map<string, {screen: () => unknown, enter?: (id: number, left: AbortSignal) => unknown}>} */
const PAGES = new Map([
  ["new", { screen: startScreen }],
  ["history", { screen: historyScreen, enter: enterHistory }],
  ["game", { screen: gameScreen, enter: enterGame }],
  ["what-if", { screen: whatIfScreen, enter: enterWhatIf }],
  ["camera", { screen: cameraScreen, enter: enterCamera }],
]);
/** @type {string | null} */
let entered = null;
let visit = new AbortController(); // ends when its page is left
/** @type {Element | null} */
let shownMain = null;
let frame = 0;
/** The last roll since the screen was painted. @type {CamelMoved | undefined} */
let roll;

/** @param {GameView | null} game */
function screen(game) {
  if (onTelevision) return televisionScreen(game);
  if (onPhone) return phoneScreen(game);
  const [name, id] = location.hash.slice(1).split("/");
  const page = PAGES.get(name);
  if (entered !== location.hash) {
    entered = location.hash;
    visit.abort();
    visit = new AbortController();
    page?.enter?.(Number(id), visit.signal);
  }
  if (page) return page.screen();
  return state().setup ? setupScreen() : game ? tableScreen(game) : startScreen();
}

/** What has to measure the page waits until it is about to be painted. @param {TableEvent[]} events */
function beforePainting(events) {
  for (const event of events) {
    if (event.type === "camel_moved") roll = event;
    else if (event.type === "corrected" || event.type === "game_began") roll = undefined;
  }
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    fitPanels();
    animateCamels(roll);
    roll = undefined;
  });
}

function drawPage() {
  const { fresh, seenVersion } = live;
  const events = happenings();
  const game = live.state && shownGame();
  const waiting = h("p.move", t(live.state ? "page.reconnecting" : "page.connecting"));
  draw(
    document.getElementById("app"),
    live.state && h(".screen", { inert: !fresh }, screen(game), !onTelevision && banners()),
    !fresh && h(".stale", { role: "alert" }, waiting),
  );
  if (!live.state) return;
  const main = document.querySelector("main");
  if (main !== shownMain) scrollTo(0, 0);
  if (main !== shownMain || events?.length) closeTip();
  shownMain = main;
  drawSheet();
  drawTip();
  beforePainting(events ?? []);
  // For scripts: the game version that a tap would now be taken to answer.
  document.body.dataset.version = fresh && seenVersion === state().version ? `${seenVersion}` : "";
  playFor(events ?? []);
  hear(events, game);
}

async function begin() {
  try {
    await loadPreferredLanguage();
  } catch {
    return void setTimeout(begin, RETRY);
  }
  document.getElementById("too-old")?.remove();
  onRedraw(drawPage);
  redraw();
}

document.documentElement.classList.toggle("television", onTelevision);
addEventListener("hashchange", () => {
  live.error = null;
  redraw();
});
addEventListener("resize", redraw);
guardTaps();
listenForSpace();
listenForFigures();
start();
begin();
