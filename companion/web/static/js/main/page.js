// Draws the whole page whenever anything changes, whichever device it is on.

import { playFor } from "../caller/tunes.js";
import { listenForWaking, stayAwake } from "../core/awake.js";
import { draw, h, onRedraw, redraw } from "../core/dom.js";
import { fitPanels, placeBanners } from "../core/fit.js";
import { t } from "../core/language.js";
import { live, state } from "../core/live.js";
import { newEvents } from "../core/new-events.js";
import { loadPreferredLanguage } from "../core/preferences.js";
import { followTable } from "../core/stream.js";
import { guardTaps } from "../core/taps.js";
import { closeTip, drawTip, listenForFigures } from "../widgets/explain.js";
import { animateCamels } from "../widgets/hops.js";
import { drawSheet } from "../widgets/sheet.js";

/** @import { CamelMoved } from "../core/api.js" */
/** @import { TableEvent } from "../core/new-events.js" */
/** @import { OpenScreen } from "../core/screen.js" */

const RETRY = 1000; // ms

/**
 * @typedef {object} Device
 * @property {typeof live.base} base of the routes that give its state
 * @property {OpenScreen} screen
 * @property {boolean} staysAwake during a game, unless its owner says otherwise
 * @property {(events: TableEvent[] | null) => unknown} hear is called after each drawing
 */

/** What has to measure the page waits until it is about to be painted. */
function painter() {
  let frame = 0;
  /** The last roll since the screen was painted. @type {CamelMoved | undefined} */
  let roll;
  /** @param {TableEvent[]} events */
  return (events) => {
    for (const event of events) {
      if (event.type === "camel_moved") roll = event;
      else if (event.type === "corrected" || event.type === "game_began") roll = undefined;
    }
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      fitPanels();
      placeBanners();
      animateCamels(roll);
      roll = undefined;
    });
  };
}

/** @param {Device} device */
function pageDrawer({ screen, hear }) {
  const beforePainting = painter();
  /** @type {Element | null} */
  let shownMain = null;
  return () => {
    const { fresh, seenVersion } = live;
    const events = newEvents();
    if (live.state) screen.follow?.();
    const waiting = h("p.move", t(live.state ? "page.reconnecting" : "page.connecting"));
    draw(
      document.getElementById("app"),
      live.state && h(".screen", { inert: !fresh }, screen.elements()),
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
    document.body.dataset.version =
      fresh && seenVersion === state().version ? `${seenVersion}` : "";
    const { phase, game, show } = state();
    stayAwake(phase === "setting_up" || !!show || (!!game && !game.scored));
    playFor(events ?? []);
    hear(events);
  };
}

/** @param {Device} device */
async function begin(device) {
  try {
    await loadPreferredLanguage();
  } catch {
    return void setTimeout(begin, RETRY, device);
  }
  document.getElementById("too-old")?.remove();
  onRedraw(pageDrawer(device));
  redraw();
}

/** @param {Device} device */
export function runPage(device) {
  addEventListener("resize", redraw);
  guardTaps();
  listenForWaking(device.staysAwake);
  listenForFigures();
  followTable(device.base);
  begin(device);
}
