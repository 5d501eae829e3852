// New game: who plays, and the few choices that every game needs.

import { changing, h } from "../../core/dom.js";
import { t, term } from "../../core/language.js";
import { complain, keepsScore, state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { invitation, qrCode } from "../../settings/joining.js";
import { languagePicker } from "../../settings/menu.js";
import { namePicker } from "../../settings/name-picker.js";
import { editionPicker, oddsPicker } from "../../settings/options.js";
import { pageHeader } from "../../settings/table-menu.js";
import { AT_THE_TABLE, tutorialButton } from "../../shows/tutorial.js";
import { symbol } from "../../widgets/art/symbols.js";
import { parade } from "../../widgets/track.js";
import { chairsPanel } from "./chairs.js";
import {
  editionOf,
  followArrivals,
  isFull,
  newForm,
  seat,
  seatComputer,
  setUpRequest,
} from "./form.js";
import { choicesInBrief, openMoreChoices } from "./more-choices.js";

/** @import { Opener } from "../../core/screen.js" */
/** @import { NamePicker } from "../../settings/name-picker.js" */
/** @import { GameForm } from "./form.js" */

async function startDemo() {
  const players = [t("start.guest"), term("robot", 1), term("robot", 2)];
  if (await send("/api/setup/demo", { players })) location.hash = "";
}

/** @param {GameForm} form @param {NamePicker} picker @param {boolean} underWay */
async function setUp(form, picker, underWay) {
  picker.finish(); // a name that was typed, and not added
  const missing = editionOf(form).fewest_players - form.chairs.length;
  if (keepsScore(form) && missing > 0) return complain(t("start.too_few", { count: missing }));
  if (await send("/api/setup", { ...setUpRequest(form), under_way: underWay })) location.hash = "";
}

/** @param {GameForm} form @param {NamePicker} picker @param {string | null} address */
function joiningPanel(form, picker, address) {
  const computer = { onclick: changing(() => seatComputer(form)) };
  const adding = [
    picker.regulars(form.chairs.map(({ name }) => name)),
    picker.field(t("people.add")),
    h("button", computer, symbol("computer"), t("start.add_computer")),
  ];
  return h(
    "section.panel.stack.joining",
    h("h2", t("start.who")),
    isFull(form) ? h("p.faint", t("start.full")) : adding,
    h(
      ".by-phone",
      qrCode(address),
      h("p", t("start.by_phone")),
      h("b.address", address?.replace("http://", "")),
    ),
  );
}

/** @param {GameForm} form @param {NamePicker} picker */
function choicesPanel(form, picker) {
  const { can_start_demo, game } = state();
  const more = () => openMoreChoices(form, () => setUp(form, picker, true));
  return h(
    "section.panel.stack.how",
    editionPicker(t("start.edition"), form.edition, (edition) => Object.assign(form, { edition })),
    oddsPicker(form.options, (change) => Object.assign(form.options, change)),
    h(
      "button.answer.more",
      { onclick: more },
      h("b", t("start.more")),
      h("small", choicesInBrief(form)),
    ),
    h(
      ".last-step.stack",
      can_start_demo &&
        (!game || game.scored) &&
        h("button.try", { onclick: startDemo }, symbol("computer"), t("start.demo")),
      h("button.primary.big", { onclick: () => setUp(form, picker, false) }, t("start.go")),
    ),
  );
}

/** @type {Opener} */
export function openNewGame() {
  const [form, phones] = [newForm(), invitation()];
  const picker = namePicker(
    (name) => seat(form, name) || complain(t("start.seated", { player: name })),
  );
  function follow() {
    phones.follow();
    followArrivals(form);
  }
  function elements() {
    const { game, setup } = state();
    const joining = keepsScore(form) && joiningPanel(form, picker, phones.address);
    return [
      pageHeader(t("page.title"), game || setup, [
        tutorialButton(form.edition, AT_THE_TABLE),
        languagePicker(),
      ]),
      h(
        "main.page.start",
        { key: "start", "aria-label": t("start.title") },
        parade(editionOf(form)),
        chairsPanel(form, picker),
        joining,
        choicesPanel(form, picker),
      ),
    ];
  }
  return { follow, elements };
}
