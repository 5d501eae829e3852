// Which camera is in use. The list follows whatever is plugged in.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { get, send } from "../../core/requests.js";
import { pick } from "../../widgets/sheet.js";

/** @import { CameraChoice } from "../../core/api.js" */

const ASK_AGAIN = 3000; // ms

/** @param {CameraChoice} choice */
const label = ({ name, kind }) =>
  kind === "webcam"
    ? name.slice(name.indexOf(":") + 1)
    : t({ pi: "camera.module", demo: "camera.demo_dice", none: "camera.off" }[kind]);

export function cameraChooser() {
  /** @type {CameraChoice[]} */
  let cameras = [];
  let askedAt = 0;
  /** @param {string} camera */
  async function choose(camera) {
    await send("/api/camera/choose", { camera });
    askedAt = 0;
  }
  return {
    async refresh() {
      if (Date.now() - askedAt < ASK_AGAIN) return;
      askedAt = Date.now();
      cameras = (await get("/api/cameras")).cameras;
    },
    elements() {
      const choices = cameras.map((one) => [one.name, label(one)]);
      const inUse = cameras.find((one) => one.in_use)?.name;
      const noneFound = !cameras.some(({ kind }) => kind === "pi" || kind === "webcam");
      return (
        cameras.length > 0 &&
        h(
          "section.panel.cameras",
          pick(t("camera.which"), choices, inUse, choose),
          noneFound && h("p.faint", t("camera.none_found")),
        )
      );
    },
  };
}
