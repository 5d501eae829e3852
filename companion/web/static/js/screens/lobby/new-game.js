// New game: who plays, and how.

import { callerTick } from "../../caller/caller.js";
import { changing, h } from "../../core/dom.js";
import { t, term } from "../../core/language.js";
import { complain, state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { cameraControls } from "../../play/camera-controls.js";
import { languagePicker } from "../../settings/menu.js";
import { editionPicker, optionControls } from "../../settings/options.js";
import { pageHeader } from "../../settings/table-menu.js";
import { camel } from "../../widgets/art/camel.js";
import { symbol } from "../../widgets/art/symbols.js";
import { pick, tick } from "../../widgets/sheet.js";
import { keepScore, newForm, nextLevel, peopleOn, setUpRequest } from "./form.js";

/** @import { EditionView } from "../../core/api.js" */
/** @import { Opener } from "../../core/screen.js" */
/** @import { GameForm } from "./form.js" */

const HOUSE_RULES = ["tile_returns_on_hit", "tile_on_camels", "partner_bets_only", "allow_debt"];

async function startDemo() {
  const players = [t("start.guest"), term("robot", 1), term("robot", 2)];
  if (await send("/api/setup/demo", { players })) location.hash = "";
}

/** @param {GameForm} form @param {Event} event */
async function submit(form, event) {
  event.preventDefault();
  const request = setUpRequest(form);
  if (form.withPlayers && !request.players.length) {
    /** @type {HTMLElement | null} */ (document.querySelector(".names input"))?.focus();
    complain(t("start.no_names"));
  } else if (await send("/api/setup", request)) location.hash = "";
}

/** Enter goes on to the next seat, and does not start with half of the names. @param {KeyboardEvent} event */
function nextSeat(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const fields = [...document.querySelectorAll(".start input[type=text], .start .primary.big")];
  const next = fields[fields.indexOf(/** @type {Element} */ (event.target)) + 1];
  /** @type {HTMLElement} */ (next).focus();
}

/** @param {GameForm} form @param {number} seat */
function seatRow(form, seat) {
  const chair = form.chairs[seat];
  const label = t("start.seat", { number: seat + 1 });
  const level = chair.level ? term("level", chair.level) : "";
  const field = {
    ...{ type: "text", value: chair.name, maxlength: 40, placeholder: label, "aria-label": label },
    ...{ autocomplete: "off", autocapitalize: "words", enterkeyhint: "next", onkeydown: nextSeat },
    oninput: changing((/** @type {{target: HTMLInputElement}} */ { target }) => {
      chair.name = target.value;
    }),
  };
  const computer = {
    type: "button",
    "aria-pressed": chair.level > 0,
    "aria-label": `${t("start.seat_computer", { number: seat + 1 })} ${level}`,
    "data-repeats": true,
    onclick: changing(() => nextLevel(chair, term("robot", seat))),
  };
  const starts = {
    type: "button",
    disabled: !chair.name.trim(),
    "aria-pressed": form.starter === seat && !!chair.name.trim(),
    "aria-label": t("start.seat_starts", { number: seat + 1 }),
    onclick: changing(() => Object.assign(form, { starter: seat })),
  };
  return h(
    ".row",
    h("input", field),
    h("button.level", computer, symbol("computer"), level && h("small", level)),
    h("button", starts, t("players.starts")),
  );
}

/** @param {GameForm} form @param {EditionView} edition */
function whichGame(form, edition) {
  const { can_start_demo, game } = state();
  const parade = edition.racers.map(camel);
  const kinds = [
    [true, t("start.whole_score")],
    [false, t("start.race_only")],
  ];
  /** @param {string} rule */
  const houseRule = (rule) =>
    tick(term("house_rule", rule), form.houseRules.has(rule), (/** @type {boolean} */ on) =>
      form.houseRules[on ? "add" : "delete"](rule),
    );
  return h(
    "section.panel.stack",
    can_start_demo && (!game || game.scored)
      ? h(
          "button.try",
          { type: "button", onclick: startDemo },
          h("span.parade", parade),
          t("start.demo"),
        )
      : h(".parade", parade),
    editionPicker(t("start.edition"), form.edition, (edition) => Object.assign(form, { edition })),
    pick(t("start.track"), kinds, form.withPlayers, (/** @type {boolean} */ all) =>
      keepScore(form, all),
    ),
    h("fieldset", h("legend", t("start.house_rules")), HOUSE_RULES.map(houseRule)),
  );
}

/** @param {GameForm} form @param {EditionView} edition */
const whoPlays = (form, { fewest_players: fewest, most_players: most }) =>
  h(
    "section.panel.stack.names",
    h("h2", t("start.players", { fewest, most })),
    form.chairs.map((_, seat) => seatRow(form, seat)),
    h("p.faint", t("start.youngest")),
  );

/** @param {GameForm} form */
const howToPlay = (form) =>
  h(
    "section.panel.stack.how",
    optionControls(form.options, form.withPlayers ? peopleOn(form) : null, (change) =>
      Object.assign(form.options, change),
    ),
    h(
      ".last-step.stack",
      h(".offer-caller", callerTick()),
      cameraControls(false),
      h("button.primary.big", t("start.go")),
    ),
  );

/** @type {Opener} */
export function openNewGame() {
  const form = newForm();
  const onsubmit = (/** @type {Event} */ event) => submit(form, event);
  function elements() {
    const { editions, game, setup } = state();
    const edition = editions[form.edition - 1];
    const panels = [
      whichGame(form, edition),
      form.withPlayers && whoPlays(form, edition),
      howToPlay(form),
    ];
    return [
      pageHeader(t("start.title"), game || setup, languagePicker()),
      h("main.page", { key: "start" }, h("form.start", { onsubmit }, panels)),
    ];
  }
  return { elements };
}
