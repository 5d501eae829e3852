// Teaching the reader unusual dice.

import { h, redraw } from "../../core/dom.js";
import { say, sentence, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { remove, send } from "../../core/requests.js";
import { editionPicker } from "../../settings/options.js";
import { badge } from "../../widgets/pieces.js";
import { confirmSheet } from "../../widgets/sheet.js";

/** @import { LookView, ShotView } from "../../core/api.js" */

const stopTeaching = () => send("/api/teach/stop", {});

/** @param {boolean} evenIfWorse */
async function keep(evenIfWorse) {
  if (await send("/api/teach/keep", { even_if_worse: evenIfWorse })) location.hash = "";
}

/** @param {string} selector @param {string} words @param {() => unknown} onclick */
const button = (selector, words, onclick) => h(selector, { onclick }, words);

/** @param {LookView} seen @param {(edition: number) => unknown} begin */
function offered({ edition, taught }, begin) {
  const forget = () =>
    confirmSheet(t("teach.forget_title"), t("teach.forget_how"), t("teach.do_forget"), () =>
      remove("/api/teach"),
    );
  return h(
    "section.panel.stack",
    h("h2", t("teach.title")),
    h("p.faint", t(taught ? "teach.taught" : "teach.why"), " ", t("teach.no_rolls")),
    h(
      ".row.wrap",
      button("button.primary", t("teach.start"), () => begin(edition)),
      taught && button("button", t("teach.forget"), forget),
    ),
  );
}

/** @param {LookView} seen @param {(edition: number) => unknown} begin @param {unknown} shots */
function inProgress(seen, begin, shots) {
  const { step, steps, worse, edition } = seen;
  const verdict = seen.verdict_messages.map(sentence).join(" ");
  const mayLayOut = !verdict && state().health.camera.kind === "demo";
  return h(
    "section.panel.stack",
    h("h2", step < steps ? t("teach.step", { step: step + 1, steps }) : t("teach.title")),
    state().teaching && h("p.faint", t("teach.no_rolls")),
    !step && editionPicker(t("start.edition"), edition, begin),
    h("p.move", say(seen.instruction_message)),
    shots,
    verdict && h("p.verdict", { role: "status" }, verdict, worse && ` ${t("teach.worse")}`),
    h(
      ".row.wrap",
      mayLayOut && button("button", t("teach.lay_out"), () => send("/api/teach/lay-out", {})),
      verdict
        ? button("button.primary", t(worse ? "teach.replace" : "teach.keep"), () => keep(worse))
        : button("button.primary", t("teach.take"), () => send("/api/teach/take", {})),
      step > 0 && button("button", t("page.start_again"), () => begin(edition)),
      button("button", t("teach.stop"), stopTeaching),
    ),
  );
}

/** @param {AbortSignal} left stops one that was begun here */
export function teachIn(left) {
  let begunHere = false;
  /** The first of two colours that were mixed up. @type {string | null} */
  let swapping = null;
  left.addEventListener("abort", () => begunHere && state().teaching && stopTeaching());

  /** @param {number} edition */
  async function begin(edition) {
    begunHere = !!(await send("/api/teach/restart", { edition }));
  }

  /** @param {string} other */
  async function swap(other) {
    const one = swapping;
    swapping = one ? null : other;
    if (one && one !== other) await send("/api/teach/swap", { one, other });
    redraw();
  }

  /** @param {ShotView[]} taken */
  function shots(taken) {
    /** @param {string} name */
    const column = (name) =>
      h(
        "button.plain",
        { onclick: () => swap(name), "aria-pressed": swapping === name },
        taken.map(
          ({ camel, x }, n) =>
            camel === name && h("img", { src: `/api/teach/${n}.jpg?${x}`, alt: "" }),
        ),
        badge(name),
      );
    const names = [...new Set(taken.map((shot) => shot.camel))];
    return names.length > 0 && [h(".shots", names.map(column)), h("p.faint", t("teach.swap"))];
  }

  /** @param {LookView} seen */
  const elements = (seen) =>
    state().teaching ? inProgress(seen, begin, shots(seen.shots)) : offered(seen, begin);
  return { elements, begunHere: () => begunHere };
}
