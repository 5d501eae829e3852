// Putting one turn right: one that was missed, entered twice, or entered wrongly.

import { h } from "../core/dom.js";
import { say, t, term } from "../core/language.js";
import { game, state } from "../core/live.js";
import { load } from "../core/requests.js";
import { named } from "../widgets/pieces.js";
import { openSheet, stillWanted } from "../widgets/sheet.js";
import { askAction } from "./ask-action.js";

/** @import { Intention, LogEntry, TurnRepair } from "../core/api.js" */
/** @import { Propose } from "./preview.js" */
/** @typedef {() => unknown} Back */
/** @typedef {(propose: Propose, entry: LogEntry, back: Back, log: LogEntry[]) => void} Mend */
/** @typedef {{follows: number | null, turn: string | null, guest?: string}} Gap */

/**
 * The turns, and a way to propose that tells the server how they stood when they were listed.
 * @param {Propose} propose
 * @returns {Promise<[LogEntry[] | null, Propose, Record<number, string[]>]>}
 */
export async function loadTurns(propose) {
  const isWanted = stillWanted();
  const found = await load("/api/log");
  if (!found || !isWanted()) return [null, propose, {}];
  const listed = { count: found.log.length, basis: found.basis };
  /** @param {Intention} meant */
  const dated = ({ turn, ...meant }) => ({ ...meant, turn: turn && { ...listed, ...turn } });
  /** @type {Propose} */
  const fromList = (one) => propose({ ...one, intention: () => dated(one.intention()) });
  return [found.log, fromList, found.guests];
}

/** @param {LogEntry} entry */
export const isTurn = ({ action }) =>
  ["roll", "ticket", "tile", "finish", "partner"].includes(action.action);

/** @param {LogEntry | undefined} entry */
export const serialOf = (entry) => entry?.action.serial ?? null;

/** @param {LogEntry[]} log @param {Pick<LogEntry, "index" | "turn">} entry @returns {Gap} */
export const gapBefore = (log, { index, turn }) => ({ follows: serialOf(log[index - 1]), turn });

/** @param {Propose} propose @param {TurnRepair} turn @param {Back} back */
export const proposeTurn = (propose, turn, back) =>
  propose({
    intention: () => ({ game: Number(state().game_id), turn }),
    back,
  });

/** @param {Event} event */
const hide = ({ target }) => /** @type {Element} */ (target).setAttribute("hidden", "");

/** The camera's picture of a roll, if there is one and this device may see it. @param {LogEntry} entry */
export const rollPicture = ({ picture: number }) =>
  number !== null &&
  h("img.thumb", {
    loading: "lazy",
    src: `/api/roll/${number}.jpg`,
    alt: t("offer.picture"),
    onerror: hide,
  });

/**
 * @param {string} title
 * @param {unknown[]} rows
 * @param {Back} back
 * @param {unknown} [above]
 */
function list(title, rows, back, above) {
  const shown = rows.length ? h("ol.turns", rows) : h("p", t("repair.nothing_yet"));
  const footer = h(".row.fill.footer", h("button", { onclick: back }, t("page.back")));
  openSheet(title, () => [above, shown, footer]);
}

/** @param {() => unknown} onclick @param {unknown[]} words */
const choice = (onclick, ...words) => h("li", h("button", { onclick }, words));

/**
 * Lists the turns, newest first.
 * @param {string} title
 * @param {Propose} propose
 * @param {Mend} mend
 * @param {Back} back
 */
export async function pickTurn(title, propose, mend, back) {
  const [log, fromList] = await loadTurns(propose);
  if (!log) return;
  const again = () => pickTurn(title, propose, mend, back);
  /** @param {LogEntry} entry */
  const row = (entry) =>
    choice(
      () => mend(fromList, entry, again, log),
      h("span.tag", t("table.leg", { leg: entry.leg })),
      h("span.grow", say(entry.message)),
      rollPicture(entry),
    );
  list(title, log.filter(isTurn).reverse().map(row), back);
}

/**
 * @param {Propose} propose
 * @param {Gap} gap
 * @param {Back} back
 * @param {boolean} [onlyRolls]
 */
export function addTurn(propose, { follows, turn, guest }, back, onlyRolls) {
  /** @type {TurnRepair} The page never gave a guest's turn to anyone else, so none moves on. */
  const gap = { op: "insert", turn: follows, player: turn, shift: !guest };
  const player = guest ?? turn;
  askAction(
    player ? t("repair.what_did", { player }) : t("repair.what_happened"),
    (action, again) =>
      proposeTurn(propose, { ...gap, action: { ...action, player: guest } }, again),
    { back, onlyRolls },
  );
}

/** @param {Propose} propose @param {LogEntry[]} log @param {string} die @param {Back} back */
function earlierRollOf(propose, log, die, back) {
  const faces = game().edition.faces[die];
  const [earlier] = log
    .filter(
      ({ action }) => action.action === "roll" && faces.some((face) => face.camel === action.camel),
    )
    .slice(-1);
  const onclick = () => changeAction(propose, earlier, back);
  return [
    earlier && h("p", h("b", t("repair.has_roll", { action: earlier.message }))),
    h("p", t("repair.seen_twice", { die })),
    earlier && h("button", { onclick }, t("repair.other_colour", { action: earlier.message })),
  ];
}

/**
 * @param {Propose} propose
 * @param {Back} back
 * @param {string} [seenTwice] a die that has come again, so that a roll was missed or misread
 */
export async function missedTurn(propose, back, seenTwice) {
  const [log, fromList, guests] = await loadTurns(propose);
  if (!log) return;
  const again = () => missedTurn(propose, back, seenTwice);
  /** @param {Gap} gap @param {string} when */
  const row = (gap, when) =>
    choice(
      () => addTurn(fromList, gap, again, !!seenTwice),
      h("span.grow", when),
      gap.turn && h("span.tag", t("repair.turn_of", { player: gap.guest ?? gap.turn })),
    );
  const picked = (!state().offers.length && state().picked) || undefined;
  const now = { ...gapBefore(log, { index: log.length, turn: game().turn }), guest: picked };
  const earlier = log.flatMap((one) =>
    [...(guests[one.index] ?? []), undefined].map((guest) =>
      row({ ...gapBefore(log, one), guest }, t("repair.before", { action: one.message })),
    ),
  );
  const justNow = game().over
    ? []
    : [now, ...state().late_rollers.map((guest) => ({ ...now, guest }))];
  const rows = [...justNow.map((gap) => row(gap, t("repair.just_now"))), ...earlier.reverse()];
  list(t("repair.when"), rows, back, seenTwice && earlierRollOf(fromList, log, seenTwice, again));
}

/** @param {Propose} propose @param {Back} back */
export function missedCard(propose, back) {
  const again = () => missedCard(propose, back);
  /** @param {string} player @param {string} pile */
  async function place(player, pile) {
    const [log, fromList] = await loadTurns(propose);
    if (!log) return;
    // Of a paper card and a phone's or a computer's in one colour the later is void, whichever pile it is on.
    const others = log.filter(({ action }) =>
      action.action === "finish"
        ? action.pile === pile || action.player === player
        : action.action === "hand_over" && action.player === player,
    );
    const here = others.length ? () => place(player, pile) : again;
    /** @type {TurnRepair["action"]} */
    const action = { action: "finish", player, pile, no_turn: true };
    /** @param {number | null} turn */
    const after = (turn) => () => proposeTurn(fromList, { op: "insert", turn, action }, here);
    const last = after(serialOf(log[log.length - 1]));
    if (!others.length) return last();
    const earlier = others.map((one) =>
      choice(after(gapBefore(log, one).follows), t("repair.before", { action: one.message })),
    );
    list(
      t("repair.card_where"),
      [choice(last, t("repair.card_last")), ...earlier.reverse()],
      again,
    );
  }
  const people = game().players.filter(({ name }) => !game().only_computers.includes(name));
  const rows = people.flatMap(({ name }) =>
    Object.keys(game().piles).map((pile) =>
      choice(() => place(name, pile), h("span.grow", named(name)), term("card", pile)),
    ),
  );
  list(t("repair.whose_card"), rows, back);
}

/** @type {Mend} */
export const deleteTurn = (propose, entry, back) =>
  proposeTurn(propose, { op: "delete", turn: serialOf(entry), shift: true }, back);

/** Undo would first take back any repair that was made since. @param {Propose} propose @param {Back} back */
export async function reopenRace(propose, back) {
  const [log, fromList] = await loadTurns(propose);
  const last = log
    ?.filter((one) => !one.problem_message && ["roll", "match"].includes(one.action.action))
    .pop();
  if (last) proposeTurn(fromList, { op: "delete", turn: serialOf(last) }, back);
}

/** @type {Mend} */
export function changePlayer(propose, entry, back, log) {
  const again = () => changePlayer(propose, entry, back, log);
  /** @param {string} player */
  const button = (player) => {
    const onclick = () =>
      proposeTurn(propose, { op: "replace", turn: serialOf(entry), player, shift: true }, again);
    return h("button", { onclick }, player);
  };
  const { player } = entry.action;
  const others = game().players.filter(({ name }) => name !== player);
  const leftLater = log
    .slice(entry.index)
    .some(({ action }) => action.action === "leave" && action.player === player);
  const { follows } = gapBefore(log, entry);
  const hadLeft = () =>
    proposeTurn(
      propose,
      { op: "insert", turn: follows, action: { action: "leave", player }, shift: true },
      again,
    );
  openSheet(t("repair.who_was_it"), () => [
    h("p", t("repair.instead_of", { action: entry.message })),
    h(
      ".choices",
      others.map(({ name }) => button(name)),
    ),
    leftLater && h("button", { onclick: hadLeft }, t("repair.had_left", { player })),
    h("button", { onclick: back }, t("page.back")),
  ]);
}

/** @param {Propose} propose @param {LogEntry} entry @param {Back} back */
export function changeAction(propose, entry, back) {
  const instead = h("p", t("repair.instead_of", { action: entry.message }));
  askAction(
    t("repair.what_really"),
    (action, again) =>
      proposeTurn(propose, { op: "replace", turn: serialOf(entry), action }, again),
    { back, above: h(".row.instead", rollPicture(entry), instead) },
  );
}
