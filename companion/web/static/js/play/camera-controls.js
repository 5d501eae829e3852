// What the camera needs from the players, if anything.

import { h } from "../core/dom.js";
import { sentence, t } from "../core/language.js";
import { hasNoTable, state } from "../core/live.js";
import { send } from "../core/requests.js";

/** @param {string} selector @param {string} words @param {() => unknown} onclick */
const button = (selector, words, onclick) => h(selector, { type: "button", onclick }, words);

/** @param {boolean} mayShake */
export function cameraControls(mayShake) {
  const { demo, health, computer_is } = state();
  const { kind, ok, message, paused } = health.camera;
  if (kind === "demo") {
    const shakesItself = hasNoTable() && computer_is;
    return (
      mayShake &&
      !shakesItself &&
      button("button.primary", t("camera.shake"), () => send("/api/camera/shake", {}))
    );
  }
  if (kind === "film" && ok) {
    const words = t(paused ? "camera.play" : "camera.pause");
    return button("button", words, () => send("/api/camera/pause", { paused: !paused }));
  }
  if (!message || message.code === "device.starting") return null;
  // A driver's own words are for the host, who finds them under Camera and dice.
  const isChosen = message.code !== "device.not_chosen";
  const cause = message.code === "device.detail" ? t("camera.broken") : sentence(message);
  return h(
    ".row.no-camera",
    h(
      "p",
      { class: kind === "none" || !isChosen ? "faint" : "trouble" },
      `${cause} ${t("camera.by_hand")}`,
    ),
    !isChosen && state().setup && h("a.button", { href: "#camera" }, t("camera.choose")),
    demo === "offered" &&
      button("button", t("camera.try_demo"), () => send("/api/camera/demo", {})),
  );
}
