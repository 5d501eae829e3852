// Before the race: where the camels start.

import { changing, h } from "../../core/dom.js";
import { say, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { cameraControls } from "../../play/camera-controls.js";
import { pageHeader } from "../../settings/table-menu.js";
import { badge, houseRulesInWords } from "../../widgets/pieces.js";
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
function instructions({ instruction_message, second_roll, unplaced, players, ...setup }) {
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
    second_roll.length > 0 ? secondRoll(second_roll) : !setup.under_way && how,
    players.length > 0 && h("p.faint", t("setup.order", { first, others })),
    h("p.faint", houseRulesInWords(setup.house_rules)),
    h(
      ".last-step.stack",
      !setup.under_way && cameraControls(unplaced.length > 0),
      h("button.primary.big", start, t(setup.under_way ? "setup.carry_on" : "setup.start")),
      h(
        ".row.fill",
        h("a.button", { href: "#new" }, t("setup.change")),
        game && h("button", { onclick: () => send("/api/setup/cancel", {}) }, t("setup.cancel")),
      ),
    ),
  );
}

/** For a game under way. Gives the function that draws it. */
function anywherePicker() {
  /** @type {string | null} */
  let picked = null;
  /** @param {SetupView} setup @param {string[]} camels */
  return ({ unplaced, choices }, camels) => {
    const camel = picked ?? unplaced[0] ?? camels[0];
    /** @param {string} name */
    const piece = (name) => {
      const onclick = changing(() => {
        picked = name;
      });
      return h("button.plain", { "aria-pressed": name === camel, onclick }, badge(name));
    };
    /** @param {number} space */
    const button = (space) => {
      const onclick = () => {
        picked = null;
        send("/api/setup/place", { camel, space });
      };
      return h("button", { onclick, "aria-label": t("setup.on", { camel, space }) }, space);
    };
    return [h(".row.wrap.tight", camels.map(piece)), h(".spaces", choices[camel].map(button))];
  };
}

/** @type {Opener} */
export function openStartingPlaces() {
  const anywhere = anywherePicker();
  function elements() {
    const setup = /** @type {SetupView} */ (state().setup);
    const camels = [...setup.edition.racers, ...setup.edition.crazy];
    const placing = setup.under_way
      ? h("section.panel.stack.anywhere", anywhere(setup, camels))
      : h(
          "section.panel.stack.placing",
          camels.map((camel) => placeRow(setup, camel)),
        );
    return [
      pageHeader(t(setup.under_way ? "start.under_way" : "setup.title"), false),
      h(
        "main.page.setup",
        { key: "setup" },
        track(setup.edition, setup),
        instructions(setup),
        placing,
      ),
    ];
  }
  return { elements };
}
