// Camera and dice: aiming the camera, and what the reader has been taught.

import { h, redraw } from "../../core/dom.js";
import { sentence, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { askForPin } from "../../core/pin.js";
import { get, NO_ANSWER, post, remove } from "../../core/requests.js";
import { unlockButton } from "../../settings/lock.js";
import { pageHeader, saveReport } from "../../settings/table-menu.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { cameraChooser } from "./chooser.js";
import { liveView } from "./live-view.js";
import { teachIn } from "./teach-in.js";

/** @import { LookView } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */
/** @import { Opener } from "../../core/screen.js" */

const BETWEEN_LOOKS = 350; // ms
const PATIENCE = 5000; // ms
/** @type {Failure} */
const LOCKED = { code: "pin", message: { code: "refused.pin", params: {} } };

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
  const [view, teaching, chooser] = [liveView(), teachIn(left), cameraChooser()];
  /** @type {{seen?: LookView, failure?: Partial<Failure>}} */
  let last = {};
  let picture = "";
  let hasAsked = false; // the first look asks for the PIN; later ones wait for Unlock

  async function lookOnce() {
    const { locked } = await get("/api/lock");
    const mayAsk = !hasAsked;
    hasAsked = true;
    if (locked && !(mayAsk && (await askForPin()))) return { failure: LOCKED };
    await chooser.refresh();
    const { message } = state().health.camera;
    if (message) return { failure: { message } };
    const seen = await post("/api/teach/look", { resume: teaching.begunHere() });
    const answer = await fetch("/api/camera.jpg").catch(() => null);
    if (answer?.status === 403) return { failure: await answer.json() };
    if (answer?.ok) {
      const next = URL.createObjectURL(await answer.blob());
      URL.revokeObjectURL(picture);
      picture = next;
    }
    return { seen };
  }

  /** Until the page is left. No request that hangs can stop it. */
  async function keepLooking() {
    const pause = (/** @type {number} */ ms) => new Promise((resume) => setTimeout(resume, ms));
    while (!left.aborted) {
      if (!document.hidden) {
        const looked = lookOnce().catch((failure) => ({ failure }));
        last = (await Promise.race([looked, pause(PATIENCE)])) ?? last;
        redraw();
      }
      await pause(BETWEEN_LOOKS);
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
        failure?.code !== "pin" && chooser.elements(),
        problem &&
          h(".row", h("p.problem.grow", problem), failure.code === "pin" && unlockButton(redraw)),
        seen && [
          view(seen, picture),
          h(".stack", teaching.elements(seen), corrections(seen.corrections)),
        ],
      ),
    ];
  }

  keepLooking();
  return { elements };
}
