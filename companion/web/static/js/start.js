// @ts-nocheck
// Before the race: who plays and how, then where the camels start.

import { badge, camel } from "./art.js";
import { changing, h } from "./dom.js";
import { complain, live } from "./live.js";
import { attempt } from "./requests.js";
import { optionControls, pageHeader } from "./menu.js";
import { pick, tick } from "./sheet.js";
import { cameraControls } from "./stage.js";
import { HOUSE_RULES, listed } from "./text.js";
import { track } from "./track.js";

let form = null;

function remembered() {
  const { setup, game } = live.state;
  const names = setup?.players ?? game?.players.map((player) => player.name);
  const last = setup ?? game;
  return {
    edition: last?.edition.number ?? 2,
    withPlayers: names?.length !== 0,
    names: Array.from({ length: Math.max(...live.state.editions.map((one) => one.most_players)) }, (_, seat) => names?.[seat] ?? ""),
    otherOdds: names?.length === 0 ? "off" : "shown",
    starter: 0,
    houseRules: new Set(last?.house_rules),
    options: { odds: "off", cards: "paper", hints: false, hide_money: false, auto_confirm: false, ...last?.options },
  };
}

async function submit(event) {
  event.preventDefault();
  const seats = [...form.names.keys()].filter((seat) => form.withPlayers && form.names[seat].trim());
  if (form.withPlayers && !seats.length) {
    event.target.querySelector("input[type=text]").focus();
    return complain("type in the players' names first");
  }
  const done = await attempt("/api/setup", {
    edition: form.edition,
    players: seats.map((seat) => form.names[seat]),
    starter: Math.max(0, seats.indexOf(form.starter)),
    house_rules: [...form.houseRules],
    options: form.options,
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
      placeholder: `Seat ${seat + 1}`, "aria-label": `Seat ${seat + 1}`,
      enterkeyhint: "next", onkeydown: nextSeat,
      oninput: changing((event) => (form.names[seat] = event.target.value)),
    }),
    h("button", {
      type: "button", disabled: !name.trim(), "aria-pressed": form.starter === seat && !!name.trim(),
      "aria-label": `Seat ${seat + 1} starts`, onclick: changing(() => (form.starter = seat)),
    }, "starts"));

export function startScreen() {
  form ??= remembered();
  const edition = live.state.editions[form.edition - 1];
  const toggleRule = (rule) => (on) => form.houseRules[on ? "add" : "delete"](rule);
  return [
    pageHeader("New game", live.state.game || live.state.setup),
    h("main.page", { key: "start" }, h("form.start", { onsubmit: submit },
      h("section.panel.stack",
        h(".parade", edition.racers.map(camel)),
        pick("Edition", [[1, "First: orange and white camels"], [2, "Second: with crazy camels"]], form.edition, (n) => (form.edition = n)),
        pick("What to keep track of", [[true, "The whole score"], [false, "Race and odds only"]], form.withPlayers, keepScore),
        h("fieldset", h("legend", "House rules"),
          Object.entries(HOUSE_RULES).map(([rule, words]) => tick(words, form.houseRules.has(rule), toggleRule(rule))))),
      form.withPlayers && h("section.panel.stack.names",
        h("h2", `Players, clockwise (${edition.fewest_players} to ${edition.most_players})`),
        form.names.map(seatRow),
        h("p.faint", "The youngest starts.")),
      h("section.panel.stack.how",
        optionControls(form.options, form.withPlayers, (change) => Object.assign(form.options, change)),
        h(".last-step.stack", cameraControls(false), h("button.primary.big", "On to the set-up roll"))))),
  ];
}

function placeRow(setup, name) {
  const button = (space) =>
    h("button", {
      "aria-pressed": setup.stacks[space]?.includes(name) ?? false,
      "aria-label": `${name} on ${space}`,
      onclick: () => attempt("/api/setup/place", { camel: name, space }),
    }, space);
  return h(".row", badge(name), h(".pick", setup.choices[name].map(button)),
    setup.doubtful.includes(name) && h("span.tag.skipped", "check"));
}

function secondRoll({ second_roll: dice }) {
  const answer = (use) => () => attempt("/api/setup/second-roll", { use });
  return h(".stack.second-roll", { role: "alert" },
    h("p.trouble", `The camera saw another set-up roll: ${listed(dice.map(({ camel, space }) => `${camel} on ${space}`))}.`),
    h(".row.fill",
      h("button.primary", { onclick: answer(true) }, "Use the new roll"),
      h("button", { onclick: answer(false) }, "Keep the first")));
}

export function setupScreen() {
  const { setup, game } = live.state;
  const { edition, unplaced, players } = setup;
  return [
    pageHeader("The set-up roll", false),
    h("main.page.setup", { key: "setup" },
      track(edition, setup),
      h("section.panel.stack",
        h("p.move", { "aria-live": "polite" }, setup.instruction),
        setup.second_roll.length > 0 ? secondRoll(setup) : h("p",
          live.state.health.camera.ok ? "The camera places the camels, or tap their spaces." : "Tap each camel's space.",
          " Tap a camel's space again to put it on top of its stack."),
        players.length > 0 && h("p.faint", `${players[0]} starts, then ${listed(players.slice(1))}.`),
        h(".last-step.stack",
          cameraControls(unplaced.length > 0),
          h("button.primary.big", { disabled: unplaced.length > 0, onclick: () => attempt("/api/setup/start", {}) }, "Start the race"),
          h(".row.fill",
            h("a.button", { href: "#new" }, "Change players"),
            game && h("button", { onclick: () => attempt("/api/setup/cancel", {}) }, "Back to the last game")))),
      h("section.panel.stack.placing", [...edition.racers, ...edition.crazy].map((name) => placeRow(setup, name)))),
  ];
}
