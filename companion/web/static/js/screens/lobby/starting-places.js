// Before the race: where the camels start.

import { h } from "../../core/dom.js";
import { say, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { cameraControls } from "../../play/camera-controls.js";
import { pageHeader } from "../../settings/table-menu.js";
import { badge } from "../../widgets/pieces.js";
import { track } from "../../widgets/track.js";

/** @import { Placed, SetupView } from "../../core/api.js" */
/** @import { Opener } from "../../core/screen.js" */

/** @param {SetupView} setup @param {string} camel */
function placeRow({ stacks, choices, doubtful }, camel) {
  /** @param {number} space */
  const button = (space) => {
    const props = {
      "aria-pressed": stacks[space]?.includes(camel) ?? false,
      "aria-label": t("setup.on", { camel, space }),
      onclick: () => send("/api/setup/place", { camel, space }),
    };
    return h("button", props, space);
  };
  const check = doubtful.includes(camel) && h("span.tag.skipped", t("setup.check"));
  return h(".row", badge(camel), h(".pick", choices[camel].map(button)), check);
}

/** @param {Placed[]} dice */
function secondRoll(dice) {
  const answer = (/** @type {boolean} */ use) => () => send("/api/setup/second-roll", { use });
  const places = dice.map((die) => t("setup.on", { ...die }));
  return h(
    ".stack.second-roll",
    { role: "alert" },
    h("p.trouble", t("setup.second_roll", { places })),
    h(
      ".row.fill",
      h("button.primary", { onclick: answer(true) }, t("setup.use_new")),
      h("button", { onclick: answer(false) }, t("setup.keep_first")),
    ),
  );
}

/** @param {SetupView} setup */
function instructions({ instruction_message, second_roll, unplaced, players }) {
  const { health, game } = state();
  const how = h(
    "p",
    t(health.camera.ok ? "setup.by_camera" : "setup.by_hand"),
    " ",
    t("setup.restack"),
  );
  const start = { disabled: unplaced.length > 0, onclick: () => send("/api/setup/start", {}) };
  const [first, ...others] = players;
  return h(
    "section.panel.stack",
    h("p.move", { "aria-live": "polite" }, say(instruction_message)),
    second_roll.length > 0 ? secondRoll(second_roll) : how,
    players.length > 0 && h("p.faint", t("setup.order", { first, others })),
    h(
      ".last-step.stack",
      cameraControls(unplaced.length > 0),
      h("button.primary.big", start, t("setup.start")),
      h(
        ".row.fill",
        h("a.button", { href: "#new" }, t("setup.change")),
        game && h("button", { onclick: () => send("/api/setup/cancel", {}) }, t("setup.cancel")),
      ),
    ),
  );
}

/** @param {SetupView} setup */
function screen(setup) {
  const { edition } = setup;
  const rows = [...edition.racers, ...edition.crazy].map((camel) => placeRow(setup, camel));
  return [
    pageHeader(t("setup.title"), false),
    h(
      "main.page.setup",
      { key: "setup" },
      track(edition, setup),
      instructions(setup),
      h("section.panel.stack.placing", rows),
    ),
  ];
}

/** @type {Opener} */
export const openStartingPlaces = () => ({
  elements: () => screen(/** @type {SetupView} */ (state().setup)),
});
