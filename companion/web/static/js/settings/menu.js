// What every menu has: its button, and the choices that belong to this device.

import { callerTick } from "../caller/caller.js";
import { playTune } from "../caller/tunes.js";
import { wantsToStayAwake } from "../core/awake.js";
import { h, redraw } from "../core/dom.js";
import { language, t, term } from "../core/language.js";
import { complain } from "../core/live.js";
import { loadPreferredLanguage, prefer, preferences } from "../core/preferences.js";
import { icon } from "../widgets/art/symbols.js";
import { select, tick } from "../widgets/sheet.js";

export function languagePicker() {
  /** @param {string} code */
  const choose = async (code) => {
    prefer({ language: code });
    await loadPreferredLanguage().catch(() => complain(t("page.no_answer")));
    redraw();
  };
  return select(t("menu.language"), Object.entries(language.names), language.code, choose);
}

export function thisScreen() {
  const themes = ["auto", "light", "dark"].map((theme) => [theme, term("theme", theme)]);
  /** @param {boolean} sound */
  const setSound = (sound) => {
    prefer({ sound });
    playTune("move");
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
    tick(
      h("span", t("menu.awake"), h("small", t("menu.awake_how"))),
      wantsToStayAwake(),
      (/** @type {boolean} */ awake) => prefer({ awake }),
    ),
  );
}

/** @param {() => unknown} onclick */
export const menuTool = (onclick) =>
  h("button.tool", { onclick, "aria-label": t("menu.title") }, icon("menu"));

export const backLink = () =>
  h("a.button.tool", { href: "#", "aria-label": t("menu.back") }, icon("back"));

/** @param {unknown} title */
export const plainHeader = (title) => h("header.top", backLink(), h("h1", title));
