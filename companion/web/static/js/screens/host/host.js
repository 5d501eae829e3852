// Settings: what the host would otherwise need a terminal for.

import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { range } from "../../core/range.js";
import { load, send } from "../../core/requests.js";
import { unlockButton } from "../../settings/lock.js";
import { pageHeader } from "../../settings/table-menu.js";
import { pick, select } from "../../widgets/sheet.js";
import { checksPanel } from "./checks.js";
import { pinPanel } from "./pin-panel.js";

/** @import { Chosen, SettingsView } from "../../core/api.js" */
/** @import { Opener } from "../../core/screen.js" */

/** @param {SettingsView} settings @param {(changes: Chosen) => unknown} change */
function advanced(settings, change) {
  const { mains_hz: mains, button_pin: button, led_pin: led, buzzer_pin: buzzer } = settings;
  /** @param {number | null} other the pin that the other part has */
  const pins = (other) => [
    [0, t("host.not_fitted")],
    ...range(2, 27)
      .filter((number) => number !== button && number !== other)
      .map((number) => [number, t("host.gpio", { number })]),
  ];
  const frequencies = [50, 60].map((count) => [count, t("host.hertz", { count })]);
  return h(
    "details.panel",
    h("summary", t("host.advanced")),
    h(
      ".stack",
      pick(t("host.mains"), frequencies, mains, (/** @type {50 | 60} */ mains_hz) =>
        change({ mains_hz }),
      ),
      select(t("host.led"), pins(buzzer), led ?? 0, (/** @type {number} */ led_pin) =>
        change({ led_pin }),
      ),
      select(t("host.buzzer"), pins(led), buzzer ?? 0, (/** @type {number} */ buzzer_pin) =>
        change({ buzzer_pin }),
      ),
      h("p.faint", t("host.wins")),
    ),
  );
}

/** @type {Opener} */
export function openSettings(left) {
  /** @type {SettingsView | null | undefined} */
  let settings;
  const [pin, checks] = [pinPanel(refresh, left), checksPanel(left)];
  async function refresh() {
    settings = await load("/api/settings");
    redraw();
  }
  /** @param {Chosen} changes */
  const change = (changes) => send("/api/settings", changes).then(refresh);
  function elements() {
    const panels = settings
      ? [h(".stack", pin(settings), advanced(settings, change)), checks()]
      : settings === null && h(".row", unlockButton(refresh));
    return [pageHeader(t("host.title")), h("main.page.columns", { key: "settings" }, panels)];
  }
  refresh();
  return { elements };
}
