// @ts-nocheck
// Correcting the past: the list of actions, an editor for one, and the preview of the result.

import { arrangement, arranger } from "./arrange.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { attempt } from "./requests.js";
import { closeSheet, openSheet, pick, select, table } from "./sheet.js";
import { pounds, signed } from "./text.js";
import { track } from "./track.js";

const same = (values) => values.map((value) => [value, value]);
const namesOf = (game) => game.players.map((player) => player.name);

/** Show what `request` would do. Nothing changes until it is applied. */
async function preview(request, back) {
  const found = await attempt("/api/edit/preview", request);
  if (!found) return;
  const { game } = live.state;
  const { before, after, change, flagged, turn } = found;
  const money = (board, name) => (name in board.money ? pounds(board.money[name]) : "hidden");
  const apply = async () => {
    const state = await attempt("/api/edit", request);
    if (state?.game.flagged.length) openLog();
    else if (state) closeSheet();
  };
  openSheet("This is what would change", () => [
    h("p.move", found.what),
    h(".compare", [["Now", before], ["After", after]].map(([words, board]) =>
      [h("h3", `${words}: leg ${board.leg}${board.over ? ", race over" : ""}`), track(game.edition, board)])),
    game.players.length > 0 && h(".scroll", { tabindex: 0 }, table(["Money", ...namesOf(game)], [
      ["Now", ...namesOf(game).map((name) => money(before, name))],
      ["After", ...namesOf(game).map((name) => [money(after, name), change[name] !== 0 && h("b", ` (${signed(change[name])})`)])],
    ])),
    turn && !after.over && h("p", `${turn} would be next.`),
    flagged.map((entry) => h("p.trouble", `To repair: ${trouble(entry)}`)),
    h(".row", h("button.primary", { onclick: apply }, "Apply"), h("button", { onclick: back }, "Back")),
  ], { wide: true });
}

const trouble = ({ words, problem, short_leg }) =>
  (problem ? `“${words}” has no effect: ${problem}.` : `leg ${short_leg} is short of a die.`);

function actionFields(game, draft, camels) {
  const { edition } = game;
  const set = (field) => (value) => (draft[field] = value);
  const choice = (label, field, choices) => {
    if (!choices.some(([value]) => value === draft[field])) draft[field] = choices[0][0];
    return (choices.length > 7 ? select : pick)(label, choices, draft[field], set(field));
  };
  const fields = {
    roll: () => [choice("Die (grey goes by its ink)", "camel", same(camels ?? [...edition.racers, ...edition.crazy])), choice("Value", "value", same([1, 2, 3]))],
    ticket: () => choice("Camel", "camel", same(edition.racers)),
    tile: () => [choice("Side", "effect", edition.tile_sides.map((side, n) => [n ? -1 : 1, side])), choice("Space", "space", same(edition.tile_spaces))],
    finish: () => choice("Pile", "pile", same(["winner", "loser"])),
    partner: () => choice("With", "with", same(namesOf(game))),
  };
  return [
    game.players.length > 0 && choice("Who", "player", same(namesOf(game))),
    !camels && choice("What", "action", same(game.action_kinds)),
    fields[draft.action](),
  ];
}

function openEditor(title, request, draft) {
  const back = () => openEditor(title, request, draft);
  openSheet(title, () => [
    actionFields(live.state.game, draft),
    h(".row",
      h("button.primary", { onclick: () => preview({ ...request, action: draft }, back) }, "Preview"),
      h("button", { onclick: openLog }, "Back")),
  ]);
}

function logRow(entry, version) {
  const { index, action, words, problem, short_leg, leg } = entry;
  const request = (op) => ({ op, index, version });
  const insert = () => openEditor(`Before “${words}”`, request("insert"), { action: "roll", player: action.player });
  const button = (verb, onclick) => h("button", { onclick, "aria-label": `${verb}: ${words}` }, verb);
  return [
    h("li.row", { class: problem && "flagged" },
      h("span.tag", `leg ${leg}`),
      h("span.grow", words, problem && h("small", `No effect: ${problem}`)),
      action.action !== "match" && button("Edit", () => openEditor(`Instead of “${words}”`, request("replace"), { ...action })),
      button("Add before", insert),
      button("Delete", () => preview(request("delete"), openLog))),
    short_leg && h("li.row.flagged",
      h("span.grow", `Leg ${short_leg} ended here, short of a die.`),
      h("button", { onclick: insert }, "Add the die"),
      h("button", { onclick: () => preview(request("reflow"), openLog) }, "It had not ended")),
  ];
}

export async function openLog() {
  const found = await attempt("/api/log");
  if (!found) return;
  openSheet("Correct the past", () =>
    (found.log.length
      ? h("ol.log", found.log.map((entry) => logRow(entry, found.version)).reverse())
      : h("p", "Nothing has happened yet.")), { wide: true });
  document.querySelector(".log .flagged")?.scrollIntoView({ block: "center" });
}

/** The real leg is over and ours is not, or `seenTwice` is a die that is already out. */
export async function openMissingDie(seenTwice) {
  const found = await attempt("/api/log");
  if (!found) return;
  const { game } = live.state;
  const camels = [...new Set(game.pyramid.flatMap((die) => game.edition.faces[die].map((face) => face.camel)))];
  const earlier = found.log.filter((entry) => entry.leg >= game.leg - 1).reverse();
  const moments = [[found.log.length, "Just now"], ...earlier.map((entry) => [entry.index, `Leg ${entry.leg}, before “${entry.words}”`])];
  const draft = { action: "roll", player: game.turn };
  let index = found.log.length;
  const show = () => openSheet("Which roll did we miss?", () => [
    h("p", seenTwice && `The ${seenTwice} die has come out once already. `,
      `By our count this leg has ${game.rolls_left} more roll${game.rolls_left > 1 ? "s" : ""}. The tents show which die is missing here.`),
    actionFields(game, draft, index < found.log.length && found.log[index].leg < game.leg ? [...game.edition.racers, ...game.edition.crazy] : camels),
    select("When", moments, index, (chosen) => (index = chosen)),
    h(".row",
      h("button.primary", { onclick: () => preview({ op: "insert", index, version: found.version, action: draft }, show) }, "Preview"),
      h("button", { onclick: openMatch }, "Match the real board instead")),
  ]);
  show();
}

export function openMatch() {
  const { game, version } = live.state;
  const names = namesOf(game);
  const board = arrangement(game.edition, game);
  const money = new Map();
  let player = game.turn;
  const balance = (name) =>
    h("label.field", name, h("input", {
      type: "number", inputmode: "numeric", value: money.get(name) ?? game.money[name] ?? "",
      oninput: (event) => money.set(name, event.target.value),
    }));
  const submit = () => {
    const changed = Object.fromEntries([...money].filter(([, amount]) => amount !== ""));
    preview({ op: "insert", index: game.actions, version, action: { ...board, action: "match", money: changed, player } }, show);
  };
  const show = () => openSheet("Match the real board", () => [
    h(".compare", track(game.edition, board)),
    arranger(game.edition, board, () => {}, names),
    h(".row.wrap.balances",
      names.map(balance),
      names.length > 0 && select("Next to play", same(names), player, (name) => (player = name)),
      h("button.primary", { onclick: submit }, "Preview")),
  ], { wide: true });
  show();
}
