// The menu, and the frame of the pages that it leads to.

import { icon } from "./art/symbols.js";
import { callerTick } from "./caller/caller.js";
import { h, redraw } from "./dom.js";
import { openPhones, openTelevision } from "./joining.js";
import { capital, language, say, t, term } from "./language.js";
import { complain, connect, onPhone, state } from "./live.js";
import { lockButton, refreshLock } from "./lock.js";
import { openOdds } from "./odds.js";
import { optionControls } from "./options.js";
import { people } from "./pieces.js";
import { players } from "./players.js";
import { loadPreferredLanguage, prefer, preferences } from "./preferences.js";
import { attempt, download } from "./requests.js";
import { closeSheet, confirmSheet, openSheet, select, tick } from "./sheet.js";
import { play } from "./tunes.js";

let savingReport = false;

export async function saveReport() {
  if (savingReport) return;
  savingReport = true;
  closeSheet();
  await download("/api/report.zip", "camelup-report.zip");
  setTimeout(() => {
    savingReport = false; // a double tap saves one
  }, 1000);
}

function shutDown() {
  const go = async () => (await attempt("/api/shutdown", {})) && complain(t("menu.shutting_down"));
  confirmSheet(t("menu.shut_down_title"), t("menu.shut_down_how"), t("menu.shut_down"), go);
}

async function leaveSeat() {
  closeSheet();
  if (await attempt("/api/seat/leave", {})) connect();
}

/** @param {string} words @param {() => unknown} action */
const button = (words, action) => h("button", { onclick: () => action() }, words);

/** @param {string} hash @param {string} words */
const link = (hash, words) => h("a.button", { href: `#${hash}`, onclick: closeSheet }, words);

function tableMenu() {
  const { game: last, setup, can_shut_down, demo } = state();
  const game = setup ? null : last;
  const names = game?.players.map(({ name }) => name) ?? [];
  const leaveDemo = () => attempt("/api/camera/demo", { on: false }).then(closeSheet);
  return [
    h(
      ".menu",
      link("new", t("start.title")),
      names.length > 0 && button(t("join.phones"), openPhones),
      button(t("join.television"), openTelevision),
      link("history", t("history.title")),
      link("what-if", t("what_if.title")),
      link("camera", t("camera.title")),
      button(t("camera.report"), saveReport),
      demo === "on" && button(t("menu.leave_demo"), leaveDemo),
      lockButton(),
      can_shut_down && button(t("menu.shut_down"), shutDown),
    ),
    game &&
      h(
        ".options",
        optionControls(game.options, names.length ? people(game) : null, (change) =>
          attempt("/api/options", change),
        ),
      ),
  ];
}

function phoneMenu() {
  const { game, odds } = state();
  const openPlayers = () => {
    const content = () => {
      const now = state().game;
      return now && players(now);
    };
    openSheet(t("players.title"), content);
  };
  return h(
    ".menu",
    game && button(t("players.title"), openPlayers),
    odds && button(t("odds.all"), openOdds),
    button(t("seat.leave"), leaveSeat),
  );
}

export function languagePicker() {
  /** @param {string} code */
  const choose = async (code) => {
    prefer({ language: code });
    await loadPreferredLanguage().catch(() => complain(t("page.no_answer")));
    redraw();
  };
  return select(t("menu.language"), Object.entries(language.names), language.code, choose);
}

function thisScreen() {
  const themes = ["auto", "light", "dark"].map((theme) => [theme, term("theme", theme)]);
  /** @param {boolean} sound */
  const setSound = (sound) => {
    prefer({ sound });
    play("move");
  };
  return h(
    ".options.this-screen",
    h(
      ".row.fill",
      languagePicker(),
      select(t("menu.theme"), themes, preferences.theme, (/** @type {string} */ theme) =>
        prefer({ theme }),
      ),
    ),
    h("div", callerTick(), tick(t("menu.sound"), preferences.sound, setSound)),
  );
}

function health() {
  const parts = Object.entries(state().health).map(([part, { message }]) =>
    t("menu.health", { part, state: message ? say(message) : t("menu.working") }),
  );
  return h("p.faint", parts.map(capital).join(" "));
}

function openMenu() {
  const content = () => [onPhone ? phoneMenu() : tableMenu(), thisScreen(), !onPhone && health()];
  openSheet(() => t("menu.title"), content, { wide: !onPhone });
  refreshLock();
}

export const menuButton = () =>
  h("button.tool", { onclick: openMenu, "aria-label": t("menu.title") }, icon("menu"));

/** @param {unknown} title @param {unknown} [back] whether it has a way back to the table @param {unknown} [more] */
export const pageHeader = (title, back = true, more = null) =>
  h(
    "header.top",
    back && h("a.button.tool", { href: "#", "aria-label": t("menu.back") }, icon("back")),
    h("h1", title),
    more,
    menuButton(),
  );
