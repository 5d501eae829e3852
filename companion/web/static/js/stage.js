// The panel that says what is happening: the roll on offer, the move to make, the dice left.

import { h } from "./dom.js";
import { capital, sentence, t } from "./language.js";
import { game, hasNoTable, onPhone, state } from "./live.js";
import { dice } from "./moves.js";
import { news } from "./news.js";
import { offerCard } from "./offer.js";
import { attempt } from "./requests.js";
import { isTimeToRoll } from "./turn.js";

/**
 * @param {string} selector
 * @param {string} words
 * @param {string} path
 * @param {object} [body]
 */
const cameraButton = (selector, words, path, body = {}) =>
  h(selector, { type: "button", onclick: () => attempt(`/api/camera/${path}`, body) }, words);

/** What the camera needs from the players, if anything. @param {boolean} mayShake */
export function cameraControls(mayShake) {
  const { demo, health, computer_is } = state();
  const { kind, ok, message, paused } = health.camera;
  if (onPhone) return null;
  if (kind === "demo") {
    const shakesItself = hasNoTable() && computer_is && computer_is !== "held";
    return mayShake && !shakesItself && cameraButton("button.primary", t("camera.shake"), "shake");
  }
  if (kind === "film" && ok) {
    const words = t(paused ? "camera.play" : "camera.pause");
    return cameraButton("button", words, "pause", { paused: !paused });
  }
  if (!message || message.code === "device.starting") return null;
  // A driver's own words are for the host, who finds them in the menu.
  const cause = message.code === "device.detail" ? t("camera.broken") : sentence(message);
  return h(
    ".row.no-camera",
    h("p", { class: kind === "none" ? "faint" : "trouble" }, `${cause} ${t("camera.by_hand")}`),
    demo === "offered" && cameraButton("button", t("camera.try_demo"), "demo"),
  );
}

export const pyramidTitle = () =>
  state().offers.length
    ? t("stage.correct")
    : capital(t("stage.pyramid", { count: game().rolls_left }));

export function stage() {
  const { offers } = state();
  return h(
    "section.panel.stage",
    { "aria-label": t("stage.title") },
    h(
      ".now",
      { "aria-live": "polite", tabindex: 0, "data-fit": true },
      offers.length ? offerCard(offers) : news(game()),
    ),
    !offers.length && cameraControls(isTimeToRoll()),
    h(".pyramid", h("h2", pyramidTitle()), dice(offers.length > 0)),
  );
}
