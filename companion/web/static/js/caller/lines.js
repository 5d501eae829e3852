// What the caller says about each event. Events hold no secret, so neither do these lines.

import { capital, percent, say, sentence, t, term } from "../core/language.js";
import { hasNoTable, usesCoins } from "../core/live.js";
import { isComputer, sideOf } from "../widgets/pieces.js";
import { cardOutcome } from "../widgets/podium.js";

/** @import { CamelMoved, CardView, GameView, LegSettled, OfferView, StateView } from "../core/api.js" */
/** @import { TableEvent } from "../core/new-events.js" */
/** @import { LongShots } from "./long-shots.js" */
/**
 * @typedef {object} Scene
 * @property {StateView} before
 * @property {StateView} now
 * @property {GameView} game
 * @property {LongShots} longShots
 */

const MOST_RIDERS_NAMED = 2;
const MOVES_A_PIECE = ["ticket_taken", "tile_laid", "partnered"];
const FIRST_OF_A_TURN = ["rolled", "card_played", ...MOVES_A_PIECE];
const FRESH_STARTS = [...FIRST_OF_A_TURN, "corrected", "game_began"];
const WITH_COINS = ["call.takes", "call.pays", "call.pays_up_to"];
const COUNTED = ["call.wins", "call.loses", "call.loses_up_to"];
const UNSPOKEN_NOTICES = /^notice\.(seat_|demo_|moved_first)/;

/** @param {CamelMoved} move @param {Scene} scene */
function moveLines({ camel, carried, start, end, tile, met, under }, { before, game }) {
  const params = { camel, riders: carried, count: carried.length, space: end };
  const backwards = game.edition.crazy.includes(camel);
  let code = backwards ? "call.goes_back" : "call.goes";
  if (carried.length) code = backwards ? "call.carries_back" : "call.carries";
  if (carried.length > MOST_RIDERS_NAMED) code = "call.carries_stack";
  if (end === start) code = "call.stays";
  if (end < 1 || end > 16) code = carried.length ? "call.crosses_with" : "call.crosses";
  const [leader] = game.ranking;
  const overtook = !game.settlement && leader !== before.game?.ranking[0];
  const goesHome = tile && game.house_rules.includes("tile_returns_on_hit");
  return [
    tile && term("cry", sideOf(game.edition, tile.effect)),
    t(code, params),
    under && met.length > 0 && t("call.under", { other: met[0] }),
    goesHome && t("call.lift_tile"),
    overtook && t("call.lead", { camel: leader }),
  ];
}

/** @param {string} camel @param {number | null} chance */
const upset = (camel, chance) =>
  chance !== null && t("call.upset", { camel, chance: percent(chance) });

/** @param {OfferView} offer */
const readingLines = (offer) => [
  t(offer.sure && !offer.already_out ? "call.reading" : "call.unsure", { ...offer }),
  offer.already_out && t("call.already_out"),
];

/** @param {LegSettled} settled @param {Scene} scene */
function legLines({ ranking, payouts }, { game, longShots }) {
  const [first, second] = ranking;
  const hidden = !Object.keys(game.money).length;
  const paid = Object.keys(payouts).map((player) => {
    const { change = payouts[player], fees = 0 } = game.settlement?.accounts[player] ?? {};
    const amount = usesCoins(game) ? change : change + fees;
    const [up, down, most] = usesCoins(game) ? WITH_COINS : COUNTED;
    return (
      amount !== 0 && t(amount > 0 ? up : hidden ? most : down, { player, count: Math.abs(amount) })
    );
  });
  if (!game.over)
    return [t("call.leg", { first, second }), upset(first, longShots.leg(first)), ...paid];
  const last = ranking[ranking.length - 1];
  return [
    t("call.race", { camel: first }),
    upset(first, longShots.race(first)),
    t("call.places", { second, last }),
    ...paid,
  ];
}

/** @param {TableEvent} event @param {Scene} scene @returns {unknown[]} */
function linesOf(event, scene) {
  const { before, now, game } = scene;
  const chore = !hasNoTable() && game.chores[game.chores.length - 1];
  if (chore && chore.message.code !== "chore.none" && MOVES_A_PIECE.includes(event.type))
    return [sentence(chore.message)];
  switch (event.type) {
    case "roll_wanted":
      return [!hasNoTable() && t("call.shake", { ...event })];
    case "game_began":
      return [!event.resumed && t("call.off")];
    case "roll_offered": {
      const [offer] = now.offers; // one that queues is called when its time comes
      return offer?.number === event.offer ? readingLines(offer) : [];
    }
    case "rolled": {
      const [offer] = before.offers;
      const wasCalled = offer?.camel === event.camel && offer.value === event.value;
      return [!wasCalled && t("call.reading", { ...event })];
    }
    case "camel_moved":
      return moveLines(event, scene);
    case "fee_paid":
      return [t(usesCoins(game) ? "call.fee" : "call.earns", { ...event })];
    case "ticket_taken":
      return [t("call.ticket", { ...event })];
    case "tile_laid": {
      const params = { ...event, side: sideOf(game.edition, event.effect) };
      return [event.effect && t(event.player ? "call.tile" : "call.any_tile", params)];
    }
    case "card_played":
      return [t("call.card", { ...event })];
    case "partnered":
      return [t("call.partners", { ...event })];
    case "leg_settled":
      return legLines(event, scene);
    case "corrected":
      return [event.change, ...(now.put_right_messages ?? [])].map(sentence);
    case "noticed": {
      const corrects = now.events.some(
        (e) => e.type === "corrected" && e.number === event.number - 1,
      );
      return [!corrects && !UNSPOKEN_NOTICES.test(event.message.code) && sentence(event.message)];
    }
    default:
      return [];
  }
}

/** @param {unknown[]} lines */
const spoken = (lines) => lines.filter(Boolean).map((line) => capital(`${line}`));

/** Of several turns that arrive together, only the last is news. @param {TableEvent[]} events @param {Scene} scene */
export function playLines(events, scene) {
  const { before, now } = scene;
  const start = events.map(({ type }) => FRESH_STARTS.includes(type)).lastIndexOf(true);
  const lines = events.slice(Math.max(start, 0)).flatMap((event) => linesOf(event, scene));
  const [waiting] = now.offers;
  const movedUp = before.offers.length > 0 && before.offers[0].number !== waiting?.number;
  const picked = now.picked !== null && now.picked !== before.picked;
  const player = now.phase === "racing" && (start >= 0 || picked || movedUp) && now.acting;
  const isPerson = player && !isComputer(player, scene.game.options);
  const [was, stake] = [before.game, scene.game].map(
    (one) => one?.stake_message && say(one.stake_message),
  );
  const isFresh = start >= 0 && stake !== was && !now.put_right_messages;
  if (!waiting) return spoken([...lines, isFresh && stake, isPerson && t("call.next", { player })]);
  const isNew = events.some((e) => e.type === "roll_offered" && e.offer === waiting.number);
  return spoken([...lines, ...(movedUp && !isNew ? readingLines(waiting) : [])]);
}

/** @param {CardView} card one that has just been turned @param {GameView} game */
export const cardLines = (card, game) => spoken([cardOutcome(card, usesCoins(game))]);

/** @param {GameView} game */
export function winnerLines({ winners, money }) {
  const params = { players: winners, count: winners.length, amount: money[winners[0]] };
  return spoken([t("call.winner", params)]);
}
