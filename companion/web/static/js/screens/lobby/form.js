// What has been entered under New game, and the request that it makes.

import { term } from "../../core/language.js";
import { keepsScore, state } from "../../core/live.js";
import { range } from "../../core/range.js";
import { folded } from "../../settings/name-picker.js";

/** @import { Options, PlayerView, SetUp } from "../../core/api.js" */

const STRONGEST = 3;

/** @typedef {{name: string, level: number}} Chair level 0 is a person */

/** It begins as the last real game stood. */
export function newForm() {
  const { usual, game } = state();
  const last = usual ?? (game?.options.way === "virtual" ? null : game);
  const names =
    usual?.players ?? last?.players.map((one) => /** @type {PlayerView} */ (one).name) ?? [];
  const levels = new Map(Object.entries(last?.options.computers ?? {}));
  /** @type {Options} */
  const options = {
    ...{ odds: "off", hints: false, hints_for: null, hide_money: false, auto_confirm: false },
    ...{ computers: {}, way: "pieces" },
    ...usual?.options,
    cards: "phones",
  };
  /** @type {Chair[]} */
  const chairs = names.map((name) => ({ name, level: levels.get(name) ?? 0 }));
  return {
    edition: usual?.edition ?? game?.edition.number ?? 2,
    chairs,
    /** @type {Chair | undefined} */
    starter: chairs[usual?.starter ?? 0],
    houseRules: new Set(last?.house_rules),
    options,
    /** The choices that go with the other kind of game. @type {Partial<Options>} */
    otherwise: keepsScore({ options })
      ? { way: "race", odds: "shown" }
      : { way: "pieces", odds: "off" },
    /** The names whose phones have been seated, and whether that is why they are here. @type {Map<string, boolean>} */
    arrived: new Map(),
  };
}

/** @typedef {ReturnType<typeof newForm>} GameForm */

/** @param {GameForm} form */
export const editionOf = ({ edition }) => state().editions[edition - 1];

/** @param {GameForm} form */
export const isFull = (form) => form.chairs.length >= editionOf(form).most_players;

/** @param {GameForm} form @param {string} name */
const chairOf = ({ chairs }, name) => chairs.find((chair) => folded(chair.name) === folded(name));

/** Whether they were not there already. @param {GameForm} form @param {string} name */
export function seat(form, name, level = 0) {
  if (chairOf(form, name) || isFull(form)) return false;
  form.chairs.push({ name, level });
  return true;
}

/** @param {GameForm} form */
export function seatComputer(form) {
  const names = range(0, editionOf(form).most_players - 1).map((n) => term("robot", n));
  seat(form, names.find((name) => !chairOf(form, name)) ?? names[0], 2);
}

/** @param {GameForm} form @param {Chair | undefined} chair */
export function unseat(form, chair) {
  form.chairs = form.chairs.filter((other) => other !== chair);
}

/** The first goes to the end, since the table is round. @param {GameForm} form @param {Chair} chair */
export function moveUp(form, chair) {
  const at = form.chairs.indexOf(chair);
  unseat(form, chair);
  form.chairs.splice(at ? at - 1 : form.chairs.length, 0, chair);
}

/** @param {Chair} chair */
export function nextLevel(chair) {
  chair.level = (chair.level % STRONGEST) + 1;
}

/** Seats whoever has joined by phone. @param {GameForm} form */
export function followArrivals(form) {
  const { arrivals } = state();
  for (const [name, isWhy] of form.arrived) {
    if (arrivals.includes(name)) continue;
    form.arrived.delete(name);
    if (isWhy) unseat(form, chairOf(form, name));
  }
  for (const name of arrivals.filter((name) => !form.arrived.has(name))) {
    if (chairOf(form, name) || !isFull(form)) form.arrived.set(name, seat(form, name));
  }
}

/** A race without players is only for its odds. Going back undoes that choice. @param {GameForm} form @param {boolean} scored */
export function keepScore(form, scored) {
  if (scored === keepsScore(form)) return;
  const { way, odds } = form.options;
  Object.assign(form.options, form.otherwise);
  form.otherwise = { way, odds };
}

/** @param {GameForm} form */
export const starterOf = ({ chairs, starter }) =>
  chairs.find((chair) => chair === starter) ?? chairs[0];

/** @param {GameForm} form */
export function withPhones({ chairs }) {
  const { arrivals, seats } = state();
  return chairs.map(({ name }) => name).filter((name) => [...arrivals, ...seats].includes(name));
}

/** @param {GameForm} form @returns {SetUp} */
export function setUpRequest(form) {
  const chairs = keepsScore(form) ? form.chairs : [];
  const computers = chairs.flatMap(({ name, level }) => (level ? [[name, level]] : []));
  const helped = chairs.find(({ name }) => name === form.options.hints_for)?.name ?? null;
  return {
    edition: form.edition,
    players: chairs.map(({ name }) => name),
    starter: Math.max(0, chairs.indexOf(starterOf(form))),
    house_rules: [...form.houseRules],
    options: { ...form.options, computers: Object.fromEntries(computers), hints_for: helped },
  };
}
