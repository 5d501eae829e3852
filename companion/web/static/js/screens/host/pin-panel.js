// Setting, changing and dropping the host's PIN.

import { h, redraw } from "../../core/dom.js";
import { sentence, t } from "../../core/language.js";
import { post } from "../../core/requests.js";

/** @import { SettingsView } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */

const ASK_AGAIN = 1000; // ms, while the button is waited for
const MOST_TRIES = 30;

/** Gives the function that draws it. @param {() => unknown} changed @param {AbortSignal} left */
export function pinPanel(changed, left) {
  /** @type {{words: string, kind: "gain" | "problem"} | null} */
  let news = null;
  let wanted = "";

  /** @param {string} pin */
  async function set(pin, tries = 1) {
    wanted = pin;
    try {
      await post("/api/settings", { host_pin: pin });
      news = pin ? { words: t("host.pin_set"), kind: "gain" } : null;
      changed();
    } catch (failure) {
      const { code, message } = /** @type {Failure} */ (failure);
      if (code === "repeat") return;
      const goesOn = code === "button" && tries < MOST_TRIES;
      news = {
        words: goesOn || code !== "button" ? sentence(message) : t("host.no_press"),
        kind: "problem",
      };
      if (goesOn)
        setTimeout(() => wanted === pin && !left.aborted && set(pin, tries + 1), ASK_AGAIN);
    }
    redraw();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    set(`${new FormData(form).get("pin")}`.trim());
    form.reset();
  }

  const field = {
    name: "pin",
    inputmode: "numeric",
    required: true,
    pattern: " *[0-9]{4,12} *",
    title: t("host.new_pin"),
    autocomplete: "off",
  };
  /** @param {SettingsView} settings */
  return ({ has_pin: hasPin }) =>
    h(
      "form.panel.stack",
      { onsubmit },
      h("h2", t("pin.label")),
      h("p", t(hasPin ? "host.has_pin" : "host.no_pin")),
      h("label.field", t("host.new_pin"), h("input", field)),
      news && h(`p.${news.kind}`, { role: "status" }, news.words),
      h(
        ".row.wrap",
        h("button.primary", t("host.set_pin")),
        hasPin && h("button", { type: "button", onclick: () => set("") }, t("host.drop_pin")),
      ),
      h("p.faint", t("host.forgotten")),
    );
}
