// The table's menu, and the frame of the pages that it leads to.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { complain, keepsScore, state } from "../core/live.js";
import { download, send } from "../core/requests.js";
import { closeAfter, closeSheet, confirmSheet, openSheet } from "../widgets/sheet.js";
import { openPhones, openTelevision } from "./joining.js";
import { lockButton } from "./lock.js";
import { backLink, menuTool, thisScreen } from "./menu.js";
import { oddsPicker, optionTicks } from "./options.js";
import { openRoster } from "./roster.js";

/** @import { ChooseOptions } from "../core/api.js" */
/** @import { Choose } from "./options.js" */

export function saveReport() {
  closeSheet();
  download("/api/report.zip", "camelup-report.zip");
}

function shutDown() {
  const go = async () => (await send("/api/shutdown", {})) && complain(t("menu.shutting_down"));
  confirmSheet(t("menu.shut_down_title"), t("menu.shut_down_how"), t("menu.shut_down"), go);
}

/** @param {string} words @param {() => unknown} action */
const button = (words, action) => h("button", { onclick: () => action() }, words);

/** @param {string} hash @param {string} words */
const link = (hash, words) => h("a.button", { href: `#${hash}`, onclick: closeSheet }, words);

/** @param {unknown} lock */
function tableMenu(lock) {
  const { game: last, setup, can_shut_down, demo, seats } = state();
  const game = setup ? null : last;
  /** @type {Choose} */
  const choose = (change) => send("/api/options", /** @type {ChooseOptions} */ (change));
  const leaveDemo = () => closeAfter(send("/api/camera/demo", { on: false }));
  return [
    h(
      ".menu",
      link("new", t("start.title")),
      game &&
        keepsScore(game) && [
          button(t("players.title"), openRoster),
          button(t("join.phones"), openPhones),
        ],
      button(t("join.television"), openTelevision),
      link("history", t("history.title")),
      link("what-if", t("what_if.title")),
      link("camera", t("camera.title")),
      link("settings", t("host.title")),
      button(t("camera.report"), saveReport),
      demo === "on" && button(t("menu.leave_demo"), leaveDemo),
      lock,
      can_shut_down && button(t("menu.shut_down"), shutDown),
    ),
    game &&
      h(".options", oddsPicker(game.options, choose), optionTicks(game.options, seats, choose)),
  ];
}

/** What a guest needs to know. Camera and dice, and `camelup doctor`, have the reasons. */
function health() {
  const { camera, button } = state().health;
  const missing = [!camera.ok && t("menu.no_camera"), !button.ok && t("menu.no_button")];
  return missing.some(Boolean) && h("p.faint", missing.filter(Boolean).join(" "));
}

function openMenu() {
  const lock = lockButton();
  const content = () => [tableMenu(lock()), thisScreen(), health()];
  openSheet(() => t("menu.title"), content, { wide: true });
}

export const menuButton = () => menuTool(openMenu);

/** @param {unknown} title @param {unknown} [back] whether it has a way back to the table @param {unknown} [more] */
export const pageHeader = (title, back = true, more = null) =>
  h("header.top", back && backLink(), h("h1", { "data-fit": true }, title), more, menuButton());
