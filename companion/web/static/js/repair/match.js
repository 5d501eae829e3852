// "Set everything as it is on the table": board, tickets, cards, money, leg and turn.

import { changing, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, state } from "../core/live.js";
import { range } from "../core/range.js";
import { arrangement, arranger } from "../widgets/arrange.js";
import { openSheet, pick, select } from "../widgets/sheet.js";
import { track } from "../widgets/track.js";
import { KEPT_FOR, mergedBoard, mergedDeal, mergedList, mergedValue } from "./drafts.js";
import { dealer, dealOf, handsOf } from "./hands.js";

/** @import { CardView, Edit, MatchEntry } from "../core/api.js" */
/** @import { Propose } from "./preview.js" */
/** @typedef {"on" | "pay" | "paid"} LegState */

/** The parts of the sheet, as the game has them now. */
function present() {
  const { edition, players, cards, leg, turn, starting_marker } = game();
  return {
    board: arrangement(edition, game()),
    deal: dealOf(players.map((player) => [player.name, player])),
    /** @type {Array<Pick<CardView, "player" | "pile">>} */
    cards: cards.map(({ player, pile }) => ({ player, pile })),
    leg,
    /** @type {LegState} */
    legState: "on",
    turn,
    marker: starting_marker,
  };
}

/** @typedef {ReturnType<typeof present>} Parts */

const fresh = () => ({
  version: state().version,
  shownAt: Date.now(),
  parts: present(),
  base: present(),
  touched: false,
  /** @type {Map<string, string>} */
  money: new Map(),
});

/** @typedef {ReturnType<typeof fresh>} MatchDraft */

/** The draft, brought up to date with the game. @param {MatchDraft | null} old */
function caughtUp(old) {
  const kept = old && Date.now() - old.shownAt <= KEPT_FOR ? old : fresh();
  if (kept.version !== state().version) {
    const [base, own, now] = [kept.base, kept.parts, present()];
    const parts = {
      board: mergedBoard(base.board, own.board, now.board),
      deal: mergedDeal(base.deal, own.deal, now.deal),
      cards: mergedList(base.cards, own.cards, now.cards),
      leg: mergedValue(base.leg, own.leg, now.leg),
      legState: now.leg === base.leg ? own.legState : now.legState,
      turn: mergedValue(base.turn, own.turn, now.turn),
      marker: mergedValue(base.marker, own.marker, now.marker),
    };
    Object.assign(kept, { version: state().version, base: present(), parts });
  }
  kept.shownAt = Date.now();
  return kept;
}

/** @param {MatchDraft} draft @param {Partial<Parts>} changes */
function set(draft, changes) {
  Object.assign(draft.parts, changes);
  draft.touched = true;
}

const names = () => game().players.map(({ name }) => name);
/** @param {MatchDraft} draft */
const diceOut = (draft) => game().edition.dice.length - draft.parts.board.pyramid.length;
/** @param {MatchDraft} draft @param {string} name */
const balance = (draft, name) => draft.money.get(name) ?? game().money[name] ?? "";

/** @param {MatchDraft} draft @returns {Edit} */
function edit(draft) {
  const { board, deal, cards, leg, legState, turn, marker } = draft.parts;
  const { stacks, tiles, tile_owners, pyramid } = board;
  const balances = names().map((name) => [name, balance(draft, name)]);
  const action = {
    action: "match",
    ...{ stacks, tiles, tile_owners, pyramid },
    money: Object.fromEntries(balances.filter(([, amount]) => amount !== "")),
    hands: handsOf(deal, diceOut(draft)),
    face_down: cards,
    to_leg: leg,
    end_leg: legState === "pay",
    starting_marker: marker,
    player: turn,
  };
  const { version } = state();
  return {
    op: "insert",
    index: game().actions,
    version,
    action: /** @type {MatchEntry} */ (action),
  };
}

/**
 * A leg that was paid with real coins takes its tickets, tiles and dice with it.
 * @param {MatchDraft} draft
 * @param {LegState} legState
 */
function setLegState(draft, legState) {
  const { board, legState: was } = draft.parts;
  const now = present();
  if (legState === "paid") {
    const cleared = { ...board, tiles: {}, tile_owners: {}, pyramid: [...game().edition.dice] };
    set(draft, { board: cleared, deal: dealOf([]), leg: now.leg + 1, marker: draft.parts.turn });
  } else if (was === "paid") {
    const { tiles, tile_owners, pyramid } = now.board;
    const restored = { ...board, tiles, tile_owners, pyramid };
    set(draft, { board: restored, deal: now.deal, leg: now.leg, marker: now.marker });
  }
  set(draft, { legState });
}

/** @param {MatchDraft} draft @param {string} pile */
function pileOfCards(draft, pile) {
  const { cards, deal } = draft.parts;
  /** @param {Parts["cards"][number]} card */
  const lying = (card) => {
    const onclick = changing(() => set(draft, { cards: cards.filter((other) => other !== card) }));
    const label = t("match.remove_card", { player: card.player, pile });
    return h("button", { onclick, "aria-label": label }, h("span.who", card.player), "✕");
  };
  const add = changing(() => set(draft, { cards: [...cards, { player: deal.to, pile }] }));
  return h(
    "fieldset",
    h("legend", t("match.pile", { pile })),
    h(
      ".row.wrap.tight",
      cards.filter((card) => card.pile === pile).map(lying),
      h("button", { onclick: add }, h("span.who", t("match.add_card", { player: deal.to, pile }))),
    ),
  );
}

/** @param {MatchDraft} draft @param {string} name */
function balanceField(draft, name) {
  /** @param {Event} event */
  const oninput = ({ target }) =>
    draft.money.set(name, /** @type {HTMLInputElement} */ (target).value);
  return h(
    "label.field",
    t("match.money", { player: name }),
    h("input", { type: "number", inputmode: "numeric", value: balance(draft, name), oninput }),
  );
}

/** @param {MatchDraft} draft */
function playersPart(draft) {
  const { deal, turn, marker } = draft.parts;
  const everyone = names().map((name) => [name, name]);
  return [
    h(
      ".row.wrap.balances",
      names().map((name) => balanceField(draft, name)),
      select(t("match.next"), everyone, turn, (/** @type {string} */ name) =>
        set(draft, { turn: name }),
      ),
      select(t("match.marker"), everyone, marker, (/** @type {string} */ name) =>
        set(draft, { marker: name }),
      ),
    ),
    dealer(deal, diceOut(draft), () => set(draft, { deal })),
    Object.keys(game().piles).map((pile) => pileOfCards(draft, pile)),
  ];
}

/** Gives the function that opens it. @param {Propose} propose @param {() => unknown} back */
export function matchSheet(propose, back) {
  /** @type {MatchDraft | null} */
  let kept = null;
  const follow = () => {
    kept = caughtUp(kept);
  };
  const forget = () => {
    kept = null;
  };
  const showPreview = () =>
    propose({ edit: () => edit(caughtUp(kept)), back: open, applied: forget });
  const content = () => {
    const draft = /** @type {MatchDraft} */ (kept);
    const { parts, touched, money } = draft;
    const { board, leg, legState } = parts;
    const legStates = [
      ["on", t("match.goes_on")],
      ["pay", t("match.pay")],
      ["paid", t("match.paid")],
    ];
    const legs = range(1, Math.max(12, leg + 1)).map((n) => [n, n]);
    return [
      h(
        ".row.wrap.balances",
        pick(
          t("match.is_over", { leg: game().leg }),
          legStates,
          legState,
          (/** @type {LegState} */ to) => setLegState(draft, to),
        ),
        select(t("match.leg"), legs, leg, (/** @type {number} */ n) => set(draft, { leg: n })),
      ),
      legState === "paid" && names().length > 0 && h("p.trouble", t("match.type_money")),
      h(".compare", track(game().edition, board)),
      arranger(game().edition, board, () => set(draft, { board }), names()),
      names().length > 0 && playersPart(draft),
      h(
        ".row.fill.footer",
        h("button.primary", { onclick: showPreview }, t("repair.preview")),
        (touched || money.size > 0) &&
          h("button", { onclick: changing(forget) }, t("page.start_again")),
        h("button", { onclick: back }, t("page.back")),
      ),
    ];
  };
  /** @returns {void} */
  const open = () => openSheet(t("door.match"), content, { wide: true, sticky: true, follow });
  return open;
}
