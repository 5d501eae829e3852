// @ts-nocheck
// Before the race: who plays and how, then where the camels start.

import { camel } from "./art/camel.js";
import { symbol } from "./art/symbols.js";
import { callerTick } from "./caller/caller.js";
import { changing, h } from "./dom.js";
import { say, t, term } from "./language.js";
import { complain, live } from "./live.js";
import { attempt } from "./requests.js";
import { languagePicker, pageHeader } from "./menu.js";
import { optionControls } from "./options.js";
import { badge } from "./pieces.js";
import { pick, tick } from "./sheet.js";
import { cameraControls } from "./stage.js";
import { track } from "./track.js";

const HOUSE_RULES = ["tile_returns_on_hit", "tile_on_camels", "partner_bets_only", "allow_debt"];
let form = null;

// Going back to the table abandons the form. A look at the camera's page does not.
addEventListener("hashchange", () => {
  if (!location.hash && (live.state?.game || live.state?.setup)) form = null;
});

function remembered() {
  const { setup, game } = live.state;
  const names = setup?.players ?? game?.players.map((player) => player.name);
  const last = setup ?? game;
  const seats = Math.max(...live.state.editions.map((one) => one.most_players));
  return {
    edition: last?.edition.number ?? 2,
    withPlayers: names?.length !== 0,
    names: Array.from({ length: seats }, (_, seat) => names?.[seat] ?? ""),
    levels: Array.from({ length: seats }, (_, seat) => Object.entries(last?.options.computers ?? {}).find(([name]) => name === names[seat])?.[1] ?? 0),
    otherOdds: names?.length === 0 ? "off" : "shown",
    starter: 0,
    houseRules: new Set(last?.house_rules),
    options: { odds: "off", cards: "paper", hints: false, hide_money: false, auto_confirm: false, hints_for: null, ...last?.options },
  };
}

const typedNames = () => (form.withPlayers ? form.names.filter((_, seat) => !form.levels[seat]).map((name) => name.trim()).filter(Boolean) : []);

const STRONGEST = 3;

/** Person, then each level in turn. A computer brings a name if the seat has none, and takes it away again. */
function nextLevel(seat) {
  const [level, own] = [(form.levels[seat] + 1) % (STRONGEST + 1), term("robot", seat)];
  form.levels[seat] = level;
  if (level && !form.names[seat].trim()) form.names[seat] = own;
  if (!level && form.names[seat] === own) form.names[seat] = "";
}

async function startDemo() {
  if (!(await attempt("/api/setup/demo", { players: [t("start.guest"), term("robot", 1), term("robot", 2)] }))) return;
  form = null;
  location.hash = "";
}

async function submit(event) {
  event.preventDefault();
  const seats = [...form.names.keys()].filter((seat) => form.withPlayers && form.names[seat].trim());
  if (form.withPlayers && !seats.length) {
    event.target.querySelector("input[type=text]").focus();
    return complain(t("start.no_names"));
  }
  const computers = Object.fromEntries(seats.filter((seat) => form.levels[seat]).map((seat) => [form.names[seat].trim(), form.levels[seat]]));
  const done = await attempt("/api/setup", {
    edition: form.edition,
    players: seats.map((seat) => form.names[seat]),
    starter: Math.max(0, seats.indexOf(form.starter)),
    house_rules: [...form.houseRules],
    options: { ...form.options, computers, hints_for: typedNames().includes(form.options.hints_for) ? form.options.hints_for : null },
  });
  if (done) {
    form = null;
    location.hash = "";
  }
}

/** Enter goes on to the next seat, and does not start with half of the names. */
function nextSeat(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const fields = [...event.target.form.querySelectorAll("input[type=text], .primary.big")];
  fields[fields.indexOf(event.target) + 1].focus();
}

/** A race without players is only for its odds. Going back to a scored game undoes that choice. */
function keepScore(all) {
  if (all === form.withPlayers) return;
  form.withPlayers = all;
  [form.options.odds, form.otherOdds] = [form.otherOdds, form.options.odds];
}

const seatRow = (name, seat) =>
  h(".row",
    h("input", {
      type: "text", value: name, maxlength: 40, autocomplete: "off", autocapitalize: "words",
      placeholder: t("start.seat", { number: seat + 1 }), "aria-label": t("start.seat", { number: seat + 1 }),
      enterkeyhint: "next", onkeydown: nextSeat,
      oninput: changing((event) => (form.names[seat] = event.target.value)),
    }),
    h("button.level", {
      type: "button", "aria-pressed": form.levels[seat] > 0, "data-repeats": true, onclick: changing(() => nextLevel(seat)),
      "aria-label": `${t("start.seat_computer", { number: seat + 1 })} ${form.levels[seat] ? term("level", form.levels[seat]) : ""}`,
    }, symbol("computer"), form.levels[seat] > 0 && h("small", term("level", form.levels[seat]))),
    h("button", {
      type: "button", disabled: !name.trim(), "aria-pressed": form.starter === seat && !!name.trim(),
      "aria-label": t("start.seat_starts", { number: seat + 1 }), onclick: changing(() => (form.starter = seat)),
    }, t("players.starts")));

export function startScreen() {
  form ??= remembered();
  const edition = live.state.editions[form.edition - 1];
  const toggleRule = (rule) => (on) => form.houseRules[on ? "add" : "delete"](rule);
  return [
    pageHeader(t("start.title"), live.state.game || live.state.setup, languagePicker()),
    h("main.page", { key: "start" }, h("form.start", { onsubmit: submit },
      h("section.panel.stack",
        live.state.can_start_demo && (!live.state.game || live.state.game.scored)
          ? h("button.try", { type: "button", onclick: startDemo }, h("span.parade", edition.racers.map(camel)), t("start.demo"))
          : h(".parade", edition.racers.map(camel)),
        pick(t("start.edition"), [[1, t("start.first")], [2, t("start.second")]], form.edition, (n) => (form.edition = n)),
        pick(t("start.track"), [[true, t("start.whole_score")], [false, t("start.race_only")]], form.withPlayers, keepScore),
        h("fieldset", h("legend", t("start.house_rules")),
          HOUSE_RULES.map((rule) => tick(term("house_rule", rule), form.houseRules.has(rule), toggleRule(rule))))),
      form.withPlayers && h("section.panel.stack.names",
        h("h2", t("start.players", { fewest: edition.fewest_players, most: edition.most_players })),
        form.names.map(seatRow),
        h("p.faint", t("start.youngest"))),
      h("section.panel.stack.how",
        optionControls(form.options, form.withPlayers ? typedNames() : null, (change) => Object.assign(form.options, change)),
        h(".last-step.stack", h(".offer-caller", callerTick()), cameraControls(false), h("button.primary.big", t("start.go")))))),
  ];
}

function placeRow(setup, name) {
  const button = (space) =>
    h("button", {
      "aria-pressed": setup.stacks[space]?.includes(name) ?? false,
      "aria-label": t("setup.on", { camel: name, space }),
      onclick: () => attempt("/api/setup/place", { camel: name, space }),
    }, space);
  return h(".row", badge(name), h(".pick", setup.choices[name].map(button)),
    setup.doubtful.includes(name) && h("span.tag.skipped", t("setup.check")));
}

function secondRoll({ second_roll: dice }) {
  const answer = (use) => () => attempt("/api/setup/second-roll", { use });
  return h(".stack.second-roll", { role: "alert" },
    h("p.trouble", t("setup.second_roll", { places: dice.map((die) => t("setup.on", die)) })),
    h(".row.fill",
      h("button.primary", { onclick: answer(true) }, t("setup.use_new")),
      h("button", { onclick: answer(false) }, t("setup.keep_first"))));
}

export function setupScreen() {
  const { setup, game } = live.state;
  const { edition, unplaced, players } = setup;
  return [
    pageHeader(t("setup.title"), false),
    h("main.page.setup", { key: "setup" },
      track(edition, setup),
      h("section.panel.stack",
        h("p.move", { "aria-live": "polite" }, say(setup.instruction_message)),
        setup.second_roll.length > 0 ? secondRoll(setup) : h("p",
          t(live.state.health.camera.ok ? "setup.by_camera" : "setup.by_hand"), " ", t("setup.restack")),
        players.length > 0 && h("p.faint", t("setup.order", { first: players[0], others: players.slice(1) })),
        h(".last-step.stack",
          cameraControls(unplaced.length > 0),
          h("button.primary.big", { disabled: unplaced.length > 0, onclick: () => attempt("/api/setup/start", {}) }, t("setup.start")),
          h(".row.fill",
            h("a.button", { href: "#new" }, t("setup.change")),
            game && h("button", { onclick: () => attempt("/api/setup/cancel", {}) }, t("setup.cancel"))))),
      h("section.panel.stack.placing", [...edition.racers, ...edition.crazy].map((name) => placeRow(setup, name)))),
  ];
}
