// Dealing a leg's tickets by hand: pick a player, then tap what that player holds.

import { changing, h } from "../core/dom.js";
import { colour, t } from "../core/language.js";
import { game } from "../core/live.js";
import { symbol } from "../widgets/art/symbols.js";
import { pick, select } from "../widgets/sheet.js";

/** @import { HandEntry } from "../core/api.js" */
/** @typedef {{camel: string, printed: number, holder: string | null}} Ticket */
/**
 * @typedef {object} Deal
 * @property {string} to the player whom a tap gives a ticket
 * @property {Ticket[]} tickets every betting ticket of the game
 * @property {Array<string | null>} pyramid the holder of each pyramid ticket
 * @property {Map<string, string>} partners both ways round
 */

/**
 * @param {Array<[string, {tickets?: Array<[string, number]>, pyramid_tickets?: number, partner?: string | null}]>} hands
 * @returns {Deal}
 */
export function dealOf(hands) {
  const { edition, players } = game();
  /** @type {Ticket[]} */
  const tickets = edition.racers.flatMap((camel) =>
    edition.tickets.map((printed) => ({ camel, printed, holder: null })),
  );
  /** @type {Deal} */
  const deal = { to: players[0]?.name, tickets, pyramid: [], partners: new Map() };
  for (const [name, hand] of hands) {
    for (const [camel, printed] of hand.tickets ?? []) {
      const free = tickets.find(
        (one) => one.camel === camel && one.printed === printed && !one.holder,
      );
      if (free) free.holder = name;
    }
    deal.pyramid.push(...Array(hand.pyramid_tickets ?? 0).fill(name));
    if (hand.partner) deal.partners.set(name, hand.partner);
  }
  return deal;
}

/**
 * @param {Deal} deal
 * @param {number} diceOut
 * @returns {Record<string, HandEntry>}
 */
export function handsOf({ tickets, pyramid, partners }, diceOut) {
  /** @param {string} name */
  const hand = (name) => ({
    tickets: tickets.filter((one) => one.holder === name).map((one) => [one.camel, one.printed]),
    pyramid_tickets: pyramid.slice(0, diceOut).filter((holder) => holder === name).length,
    partner: partners.get(name) ?? null,
  });
  const hands = game().players.map(({ name }) => [name, hand(name)]);
  return Object.fromEntries(hands);
}

/**
 * @param {Deal} deal
 * @param {string} name
 * @param {string | null} other
 */
function pair({ partners }, name, other) {
  for (const one of other ? [name, other] : [name]) {
    partners.delete(partners.get(one) ?? one);
    partners.delete(one);
  }
  if (other) partners.set(name, other).set(other, name);
}

/**
 * @param {Deal} deal
 * @param {number} diceOut there is a pyramid ticket for each
 * @param {() => unknown} [changed]
 */
export function dealer(deal, diceOut, changed) {
  const { edition, players, action_kinds } = game();
  const names = players.map(({ name }) => name);
  /**
   * @param {string} kind
   * @param {string} label
   * @param {string | null} holder
   * @param {(holder: string | null) => unknown} set
   * @param {unknown} face
   */
  const slip = (kind, label, holder, set, face) => {
    const onclick = changing(() => {
      set(holder === deal.to ? null : deal.to);
      changed?.();
    });
    const props = {
      onclick,
      class: !holder && "out",
      "aria-label": `${label}: ${holder ?? t("options.nobody")}`,
    };
    return h(
      `button.die.${kind}`,
      props,
      h("span.row.tight", face),
      h("small.who", holder ?? (kind === "sand" ? t("options.nobody") : colour(kind))),
    );
  };
  /** @param {Ticket} ticket */
  const betting = (ticket) => {
    const { camel, printed, holder } = ticket;
    const set = (/** @type {string | null} */ to) => Object.assign(ticket, { holder: to });
    return slip(camel, t("holds.ticket", { camel, printed }), holder, set, [
      symbol(camel),
      printed,
    ]);
  };
  /** @param {unknown} _ @param {number} n */
  const rolled = (_, n) => {
    const set = (/** @type {string | null} */ to) => Object.assign(deal.pyramid, { [n]: to });
    return slip(
      "sand",
      t("repair.pyramid_ticket", { number: n + 1 }),
      deal.pyramid[n] ?? null,
      set,
      symbol("pyramid"),
    );
  };
  const column = (/** @type {string} */ camel) =>
    h(".stack.tight", deal.tickets.filter((ticket) => ticket.camel === camel).map(betting));
  const partners = [
    [null, t("options.nobody")],
    ...names.filter((n) => n !== deal.to).map((n) => [n, n]),
  ];
  /** @param {string | null} other */
  const setPartner = (other) => {
    pair(deal, deal.to, other);
    changed?.();
  };
  return [
    pick(
      t("repair.deal"),
      names.map((name) => [name, name]),
      deal.to,
      (/** @type {string} */ to) => Object.assign(deal, { to }),
    ),
    h(".slips", edition.racers.map(column)),
    diceOut > 0 &&
      h(
        "fieldset",
        h("legend", t("repair.pyramid_tickets")),
        h(".slips", Array.from({ length: diceOut }, rolled)),
      ),
    action_kinds.includes("partner") &&
      select(
        t("repair.partner_of", { player: deal.to }),
        partners,
        deal.partners.get(deal.to) ?? null,
        setPartner,
      ),
  ];
}
