// What belongs to this device and not to the game: its language, theme, sound and caller.

import { loadLanguage } from "./language.js";

const KEY = "camelup";
const dark = matchMedia("(prefers-color-scheme: dark)");
const asked = new URLSearchParams(location.search); // a television has no menu

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {}; // storage may be forbidden; the defaults will do
  }
}

const DEFAULTS = {
  format: 1,
  theme: "auto",
  sound: false,
  caller: false,
  awake: /** @type {boolean | null} */ (null),
  language: /** @type {string | null} */ (null),
  device: Math.random().toString(36).slice(2),
};

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...stored() };

function applyTheme() {
  const theme = asked.get("theme") ?? preferences.theme;
  const isDark = theme === "auto" ? dark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

/** @param {Partial<typeof DEFAULTS>} change */
export function prefer(change) {
  Object.assign(preferences, change);
  applyTheme();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Then they last until the page is closed.
  }
}

export const loadPreferredLanguage = () =>
  loadLanguage([asked.get("language"), preferences.language, ...navigator.languages]);

applyTheme();
dark.addEventListener("change", applyTheme);
