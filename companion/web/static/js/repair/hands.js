// Dealing a leg's tickets by hand: pick a player, then tap what that player holds.

import { h } from "../core/dom.js";
import { colour, t } from "../core/language.js";
import { complain, game } from "../core/live.js";
import { symbol } from "../widgets/art/symbols.js";
import { pick, select } from "../widgets/sheet.js";

/** @import { DealView } from "../core/api.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{to: string, leg?: number}} Dealing the player whom a tap gives a ticket, and of which leg */

export const playerChoices = () => game().players.map(({ name }) => [name, name]);

/** @param {Draft} draft @param {"turn" | "marker"} role @param {string} label */
export const roleField = (draft, role, label) =>
  select(label, playerChoices(), draft.view()[role], (/** @type {string} */ player) =>
    draft.add({ change: "player", role, player }),
  );

/**
 * @param {Draft} draft
 * @param {DealView} deal
 * @param {Dealing} dealing
 */
export function dealer(draft, deal, dealing) {
  const { leg, pyramid, partners } = deal;
  const { edition, past_action_kinds } = game();
  const { to } = dealing;
  /**
   * @param {string} kind
   * @param {string} label
   * @param {(deal: DealView) => string | null} holderIn
   * @param {(player: string | null) => unknown} give
   * @param {unknown} face
   */
  function slip(kind, label, holderIn, give, face) {
    const holder = holderIn(deal);
    function onclick() {
      const seen = draft.seen()?.deals.find((one) => one.leg === leg);
      if (seen && holderIn(seen) !== holder) return complain(t("offer.too_late"));
      return give(holder === dealing.to ? null : dealing.to);
    }
    return h(
      `button.die.${kind}`,
      {
        onclick,
        class: !holder && "out",
        "aria-label": `${label}: ${holder ?? t("options.nobody")}`,
      },
      h("span.row.tight", face),
      h("small.who", holder ?? (kind === "sand" ? t("options.nobody") : colour(kind))),
    );
  }
  /** @param {string} camel */
  const column = (camel) =>
    h(
      ".stack.tight",
      edition.tickets.map((printed, place) =>
        slip(
          camel,
          t("holds.ticket", { camel, printed }),
          ({ tickets }) => tickets[camel][place],
          (player) => draft.add({ change: "ticket", leg, camel, place, player }),
          [symbol(camel), printed],
        ),
      ),
    );
  const rolled = pyramid.map((_, place) =>
    slip(
      "sand",
      t("repair.pyramid_ticket", { number: place + 1 }),
      ({ pyramid }) => pyramid[place],
      (player) => draft.add({ change: "pyramid", leg, place, player }),
      symbol("pyramid"),
    ),
  );
  const others = [[null, t("options.nobody")], ...playerChoices().filter(([name]) => name !== to)];
  const partner = new Map(Object.entries(partners)).get(to) ?? null;
  return [
    pick(t("repair.deal"), playerChoices(), to, (/** @type {string} */ name) => {
      dealing.to = name;
    }),
    h(".slips", edition.racers.map(column)),
    h("fieldset", h("legend", t("repair.pyramid_tickets")), h(".slips", rolled)),
    past_action_kinds.includes("partner") &&
      select(
        t("repair.partner_of", { player: to }),
        others,
        partner,
        (/** @type {string | null} */ other) =>
          draft.add({ change: "partner", leg, player: to, other }),
      ),
  ];
}

/** The leg of the last ticket that was entered: it may have ended since. @param {Draft} draft */
export const legEntered = (draft) =>
  draft
    .changes()
    .flatMap((change) => ("leg" in change ? [change.leg] : []))
    .pop();

/** @param {DealView[]} deals @param {number} chosen @param {Dealing} dealing */
export function legChooser(deals, chosen, dealing) {
  const legs = deals.map(({ leg, settled }) => [
    leg,
    t(settled ? "repair.leg_paid" : "repair.leg_now", { leg }),
  ]);
  const choose = (/** @type {number} */ leg) => Object.assign(dealing, { leg });
  if (legs.length === 1 && legs[0][0] === chosen) return h("p.faint", legs[0][1]);
  return pick(t("repair.which_leg"), legs, chosen, choose);
}

/** The buttons at the foot of a sheet. @param {Draft} draft @param {() => unknown} preview @param {() => unknown} back */
export const draftButtons = (draft, preview, back) =>
  h(
    ".row.fill.footer",
    h("button.primary", { onclick: preview }, t("repair.preview")),
    draft.changes().length > 0 && h("button", { onclick: draft.startAgain }, t("page.start_again")),
    h("button", { onclick: back }, t("page.back")),
  );
