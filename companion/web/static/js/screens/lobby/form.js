// What has been entered under New game, and the request that it makes.

import { state } from "../../core/live.js";

/** @import { Options, SetUp } from "../../core/api.js" */

const STRONGEST = 3;

/** @typedef {{name: string, level: number}} Chair level 0 is a person */

/** It begins as the last game was. */
export function newForm() {
  const { setup, game, editions } = state();
  const last = setup ?? game;
  const names = setup?.players ?? game?.players.map((player) => player.name);
  const levels = new Map(Object.entries(last?.options.computers ?? {}));
  const length = Math.max(...editions.map((one) => one.most_players));
  /** @type {Options} */
  const options = {
    ...{ odds: "off", cards: "paper", hints: false, hints_for: null },
    ...{ hide_money: false, auto_confirm: false, computers: {} },
    ...last?.options,
  };
  return {
    edition: last?.edition.number ?? 2,
    withPlayers: names?.length !== 0,
    /** @type {Chair[]} */
    chairs: Array.from({ length }, (_, seat) => {
      const name = names?.[seat] ?? "";
      return { name, level: levels.get(name) ?? 0 };
    }),
    /** The choice of odds that goes with the other kind of game. @type {Options["odds"]} */
    otherOdds: names?.length === 0 ? "off" : "shown",
    starter: 0,
    houseRules: new Set(last?.house_rules),
    options,
  };
}

/** @typedef {ReturnType<typeof newForm>} GameForm */

/** @param {GameForm} form */
const taken = ({ withPlayers, chairs }) => chairs.filter(({ name }) => withPlayers && name.trim());

/** @param {GameForm} form */
export const peopleOn = (form) =>
  taken(form).flatMap(({ name, level }) => (level ? [] : [name.trim()]));

/**
 * Person, then each level in turn. A computer brings a name if the seat has none, and takes it
 * away again.
 * @param {Chair} chair
 * @param {string} robot
 */
export function nextLevel(chair, robot) {
  chair.level = (chair.level + 1) % (STRONGEST + 1);
  if (chair.level && !chair.name.trim()) chair.name = robot;
  if (!chair.level && chair.name === robot) chair.name = "";
}

/**
 * A race without players is only for its odds. Going back to a scored game undoes that choice.
 * @param {GameForm} form
 * @param {boolean} withPlayers
 */
export function keepScore(form, withPlayers) {
  if (withPlayers === form.withPlayers) return;
  form.withPlayers = withPlayers;
  [form.options.odds, form.otherOdds] = [form.otherOdds, form.options.odds];
}

/** @param {GameForm} form @returns {SetUp} */
export function setUpRequest(form) {
  const chairs = taken(form);
  const computers = chairs.flatMap(({ name, level }) => (level ? [[name.trim(), level]] : []));
  const helped = peopleOn(form).find((name) => name === form.options.hints_for) ?? null;
  return {
    edition: form.edition,
    players: chairs.map(({ name }) => name),
    starter: Math.max(0, chairs.indexOf(form.chairs[form.starter])),
    house_rules: [...form.houseRules],
    options: { ...form.options, computers: Object.fromEntries(computers), hints_for: helped },
  };
}
