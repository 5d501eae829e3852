// "Set everything as it is on the table": board, tickets, cards, money, leg and turn.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, state } from "../core/live.js";
import { range } from "../core/range.js";
import { arranger } from "../widgets/arrange.js";
import { openSheet, pick, select, tick } from "../widgets/sheet.js";
import { track } from "../widgets/track.js";
import { sheetDraft } from "./draft.js";
import { dealer, draftButtons, legChooser, legEntered, roleField } from "./hands.js";

/** @import { DraftView } from "../core/api.js" */
/** @import { Change, Draft } from "./draft.js" */
/** @import { Dealing } from "./hands.js" */
/** @import { Propose } from "./preview.js" */
/** @typedef {Dealing & {firstLeg?: number, holding: string | number, typing: {player: string, value: string, version: number} | null}} Hand what this visit has picked up */

/** @param {Draft} draft @param {string} pile @param {string} player whose card a tap adds */
function pileOfCards(draft, pile, player) {
  const cards = draft.view().cards.filter((card) => card.pile === pile);
  const lying = cards.map((card) => {
    const place = cards.filter((one) => one.player === card.player).indexOf(card);
    // A slow answer leaves the card on show, and a second tap would take the one behind it.
    const onclick = () => draft.isShown() && draft.add({ change: "remove_card", ...card, place });
    const props = { onclick, "aria-label": t("match.remove_card", { ...card }) };
    return h("button", props, h("span.who", card.player), "✕");
  });
  const onclick = () => draft.add({ change: "add_card", player, pile });
  const add = h("button", { onclick }, h("span.who", t("match.add_card", { player, pile })));
  return h("fieldset", h("legend", t("match.pile", { pile })), h(".row.wrap.tight", lying, add));
}

/** @param {Draft} draft @param {Hand} hand @param {string} player */
function balanceField(draft, hand, player) {
  /** @param {Event} event */
  function oninput({ target }) {
    const { value } = /** @type {HTMLInputElement} */ (target);
    const isTheirs = (/** @type {Change} */ old) => old.change === "money" && old.player === player;
    hand.typing = { player, value, version: state().version };
    if (value) draft.add({ change: "money", player, amount: Number(value) }, isTheirs);
    else draft.remove(isTheirs);
  }
  const onblur = () => Object.assign(hand, { typing: null });
  const known = new Map(Object.entries(draft.view().money)).get(player);
  const { typing } = hand;
  const isTyping =
    typing?.player === player && (typing.version === state().version || !typing.value);
  const value = isTyping ? typing.value : (known ?? "");
  const field = h("input", { type: "number", inputmode: "numeric", value, oninput, onblur });
  return h("label.field", t("match.money", { player }), field);
}

/** @param {Draft} draft @param {Hand} hand */
function playersPart(draft, hand) {
  const { players, piles, flagged } = game();
  const { deals, vouched, money } = draft.view();
  const deal = deals.find(({ leg }) => leg === hand.leg) ?? deals.find(({ settled }) => !settled);
  const hasEnded = deals.some(({ leg, settled }) => settled && leg === hand.firstLeg);
  const vouch = (/** @type {boolean} */ on) => draft.add({ change: "vouch", on });
  return [
    h(
      ".row.wrap.balances",
      players.map(({ name }) => balanceField(draft, hand, name)),
      roleField(draft, "turn", t("match.next")),
      roleField(draft, "marker", t("match.marker")),
    ),
    deal && [hasEnded && legChooser(deals, deal.leg, hand), dealer(draft, deal, hand)],
    Object.keys(piles).map((pile) => pileOfCards(draft, pile, hand.to)),
    (vouched || flagged.length > 0) &&
      players.every(({ name }) => name in money) &&
      tick(t("match.vouch"), vouched, vouch),
  ];
}

/** @param {Draft} draft */
function legPart(draft) {
  const { leg, leg_state: chosen, of_leg: ofLeg } = draft.view();
  const states = [
    ["on", t("match.goes_on")],
    ["pay", t("match.pay")],
    ["paid", t("match.paid")],
  ];
  const legs = range(1, Math.max(12, leg + 1)).map((n) => [n, n]);
  const question = t("match.is_over", { leg: ofLeg });
  return h(
    ".row.wrap.balances",
    pick(question, states, chosen, (/** @type {DraftView["leg_state"]} */ state) =>
      draft.add({ change: "leg_state", state }),
    ),
    select(t("match.leg"), legs, leg, (/** @type {number} */ number) =>
      draft.add({ change: "leg", number }),
    ),
  );
}

/** Gives the function that opens it. @param {Propose} propose @param {() => unknown} back */
export function matchSheet(propose, back) {
  const draft = sheetDraft("match");
  const opened = () => {
    const { edition, players } = game();
    const leg = legEntered(draft) ?? draft.view().deals.find(({ settled }) => !settled)?.leg;
    /** @type {Hand} */
    const hand = {
      to: players[0]?.name,
      leg,
      firstLeg: leg,
      holding: edition.racers[0],
      typing: null,
    };
    const preview = () => propose({ ...draft, back: show });
    const content = () => {
      const [view, names] = [draft.view(), game().players.map(({ name }) => name)];
      return [
        legPart(draft),
        view.leg_state === "paid" && names.length > 0 && h("p.trouble", t("match.type_money")),
        h(".compare", track(edition, view)),
        arranger(edition, view, hand, draft.add, names),
        names.length > 0 && playersPart(draft, hand),
        draftButtons(draft, preview, back),
      ];
    };
    const show = () =>
      openSheet(t("door.match"), content, { wide: true, sticky: true, follow: draft.follow });
    show();
  };
  return () => draft.open(opened);
}
