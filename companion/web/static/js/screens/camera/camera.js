// Camera and dice: aiming the camera, and what the reader has been taught.

import { h, redraw } from "../../core/dom.js";
import { sentence, t } from "../../core/language.js";
import { NO_ANSWER, post, remove } from "../../core/requests.js";
import { unlockButton } from "../../settings/lock.js";
import { pageHeader, saveReport } from "../../settings/table-menu.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { liveView } from "./live-view.js";
import { teachIn } from "./teach-in.js";

/** @import { LookView } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */
/** @import { Opener } from "../../core/screen.js" */

const BETWEEN_LOOKS = 350; // ms

/** @param {number} number */
function corrections(number) {
  const forget = () =>
    confirmSheet(t("camera.forget_title"), t("camera.forget_how"), t("teach.do_forget"), () =>
      remove("/api/corrections"),
    );
  return h(
    "section.panel.stack",
    h("h2", t("camera.corrections", { number })),
    h(
      ".row.wrap",
      h("button", { onclick: saveReport }, t("camera.report")),
      h("button", { onclick: forget, disabled: !number }, t("camera.forget")),
    ),
    h("p.faint", t("camera.report_what")),
  );
}

/** @type {Opener} */
export function openCamera(left) {
  const [view, teaching] = [liveView(), teachIn(left)];
  /** @type {{seen?: LookView, failure?: Partial<Failure>}} */
  let last = {};
  let picture = "";

  async function lookOnce() {
    const seen = await post("/api/teach/look", {});
    const next = URL.createObjectURL(await (await fetch("/api/camera.jpg")).blob());
    URL.revokeObjectURL(picture);
    picture = next;
    return { seen };
  }

  /** Until the page is left, or needs the PIN. */
  async function keepLooking() {
    while (!left.aborted) {
      if (!document.hidden) {
        last = await lookOnce().catch((failure) => ({ failure }));
        redraw();
        if (last.failure?.code === "pin") return;
      }
      await new Promise((resume) => setTimeout(resume, BETWEEN_LOOKS));
    }
  }

  function elements() {
    const { seen, failure } = last;
    const problem =
      failure && sentence(failure.message?.code ? failure.message : NO_ANSWER.message);
    return [
      pageHeader(t("camera.title")),
      h(
        "main.page.columns.camera",
        { key: "camera" },
        problem &&
          h(
            ".row",
            h("p.problem.grow", problem),
            failure.code === "pin" && unlockButton(keepLooking),
          ),
        seen && [view(seen, picture), h(".stack", teaching(seen), corrections(seen.corrections))],
      ),
    ];
  }

  keepLooking();
  return { elements };
}
