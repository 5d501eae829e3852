// What `camelup doctor` finds, and a test of the real button.

import { h, redraw } from "../../core/dom.js";
import { capital, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { load } from "../../core/requests.js";

/** @import { Check } from "../../core/api.js" */

const [ASK_AGAIN, PATIENCE] = [400, 15000]; // ms
const SIGNS = { ok: ["gain", "✓"], FAILED: ["loss", "✕"], skipped: ["faint", "–"] };

const rollWaits = () => state().offers.length > 0;

/** The doctor speaks English. @param {Check} finding */
const finding = ({ check, result, detail, advice }) =>
  h(
    "li",
    { lang: "en" },
    h(`b.${SIGNS[result][0]}`, `${SIGNS[result][1]} ${capital(check)}: `),
    detail,
    advice && result === "FAILED" && h("small", advice),
  );

/** Gives the function that draws it. @param {AbortSignal} left */
export function checksPanel(left) {
  /** @type {Check[]} */
  let checks = [];
  let isChecking = false;
  /** @type {"host.press_now" | "host.press_came" | "host.no_press" | null} */
  let test = null;

  async function check() {
    [isChecking, checks] = [true, []];
    redraw();
    [checks, isChecking] = [(await load("/api/checks"))?.checks ?? [], false];
    redraw();
  }

  async function testButton() {
    const [before, until] = [await load("/api/settings"), Date.now() + PATIENCE];
    test = before && "host.press_now";
    while (test === "host.press_now" && !left.aborted) {
      redraw();
      await new Promise((resume) => setTimeout(resume, ASK_AGAIN));
      const now = await load("/api/settings");
      if (now && now.presses !== before?.presses) test = "host.press_came";
      else if (!now || Date.now() > until) test = "host.no_press";
    }
    redraw();
  }

  return () =>
    h(
      "section.panel.stack",
      h("h2", t("host.checks")),
      h(
        ".row.wrap",
        h(
          "button",
          { onclick: check, disabled: isChecking },
          t(isChecking ? "page.working" : "host.run_checks"),
        ),
        state().health.button.ok &&
          h(
            "button",
            { onclick: testButton, disabled: test === "host.press_now" || rollWaits() },
            t("host.test_button"),
          ),
      ),
      state().health.button.ok && rollWaits()
        ? h("p.move", { role: "status" }, t("host.roll_waits"))
        : test && h("p.move", { role: "status" }, t(test)),
      checks.length > 0 && h("ul.log.checks", checks.map(finding)),
    );
}
