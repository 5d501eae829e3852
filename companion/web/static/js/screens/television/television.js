// The view for a television or a propped tablet: large, and with nothing to tap.

import { captions } from "../../caller/captions.js";
import { h } from "../../core/dom.js";
import { capital, say, sentence, t, term } from "../../core/language.js";
import { keepsScore, shownGame, state } from "../../core/live.js";
import { finalePanel, latestCard, nextCard, raceResult } from "../../play/ceremony.js";
import { headline, liveTrack, winnersHeadline } from "../../play/headline.js";
import { news, takingBack } from "../../play/news.js";
import { chanceBars, chanceHeads } from "../../play/odds.js";
import { offerCard } from "../../play/offer.js";
import { pilesPanel } from "../../play/piles.js";
import { justPaid, playerRow, playersTitle, provisional } from "../../play/players.js";
import { lastRoll, stakeLine } from "../../play/stakes.js";
import { invitation, qrCode } from "../../settings/joining.js";
import { camel } from "../../widgets/art/camel.js";
import { symbol } from "../../widgets/art/symbols.js";
import { isOfSeats } from "../../widgets/banners.js";
import { houseRulesInWords, named } from "../../widgets/pieces.js";
import { results } from "../../widgets/podium.js";
import { parade, track } from "../../widgets/track.js";

/** @import { GameView, Odds, SetupView } from "../../core/api.js" */
/** @import { OpenScreen } from "../../core/screen.js" */

const CHORES_SHOWN = 3;

/** @param {string | null} address */
const joining = (address) => h("section.panel.join", h("h2", t("tv.join")), qrCode(address));

/** @param {GameView} game */
function standings(game) {
  if (!keepsScore(game)) return null;
  const { money } = game;
  const ranked = [...game.players].sort((a, b) => (money[b.name] ?? 0) - (money[a.name] ?? 0));
  return h(
    "section.panel.players",
    { class: justPaid(game) && "paid" },
    provisional(game) || h("h2", playersTitle(game)),
    h(
      ".seats",
      { class: ranked.length > 6 && "many" },
      ranked.map((player) => playerRow(game, player, { acting: state().acting, brief: true })),
    ),
  );
}

/** Leader first: the tickets left, and the odds. @param {GameView} game @param {Odds | null} odds */
function camels(game, odds) {
  const scored = keepsScore(game);
  /** @param {string} name */
  const left = (name) =>
    h(
      `span.left.${name}`,
      game.tickets[name].map((printed) => h("b", printed)),
    );
  return (
    (scored || odds) &&
    h(
      "section.panel.chances",
      { class: [scored && "with-tickets", odds && "with-odds"].filter(Boolean).join(" ") },
      h("span"),
      scored && h("h2", term("source", "tickets")),
      odds && chanceHeads(odds),
      game.ranking.map((name) => [
        camel(name),
        scored && left(name),
        odds && chanceBars(name, odds),
      ]),
    )
  );
}

/** The dice in the pyramid, what hangs on them, and the two piles. @param {GameView} game */
function inPlay(game) {
  const { pyramid, piles, cards } = game;
  const dice = pyramid.map((die) =>
    h(`span.die.${die}`, { role: "img", "aria-label": t("moves.die", { die }) }, symbol(die)),
  );
  /** @param {string} pile */
  const lying = (pile) =>
    h(
      "span.row.tight",
      symbol("card"),
      term("card", pile),
      h("b.count", cards.filter((card) => card.pile === pile).length),
    );
  return h(
    "section.panel.in-play",
    lastRoll(game) || h(".inside", dice),
    stakeLine(game) ?? h("p.stake.faint", capital(t("stage.pyramid", { count: game.rolls_left }))),
    keepsScore(game) && h(".lying", Object.keys(piles).map(lying)),
  );
}

/** @param {GameView} game */
function ending(game) {
  if (game.scored) return [finalePanel([raceResult(game)]), results(game, { scrolls: false })];
  const said = [latestCard(game) ?? raceResult(game), nextCard(game)];
  return [finalePanel(said), pilesPanel(game, { nameless: true }), standings(game)];
}

/** @param {GameView} game */
function panels(game) {
  const { offers, odds, notice } = state();
  if (game.over) return ending(game);
  const told =
    notice && !isOfSeats(notice)
      ? [h("p.move.trouble", sentence(notice.message)), takingBack()]
      : news(
          { ...game, chores: game.chores.slice(-CHORES_SHOWN) },
          { room: CHORES_SHOWN, withStake: false },
        );
  return [
    h(
      "section.panel.stage",
      h(".now", { "data-fit": true }, offers.length ? offerCard(offers) : told),
    ),
    standings(game),
    camels(game, odds),
  ];
}

/** @param {SetupView | null} setup @param {string | null} address */
function beforeTheRace(setup, address) {
  const edition = setup?.edition ?? state().editions[1];
  const words = setup ? say(setup.instruction_message) : t("tv.waiting");
  const guests = h(
    ".guests",
    (setup?.players ?? state().arrivals).map((name) => named(name)),
  );
  return [
    h(
      "header.top",
      h("h1.turn", h("span.words", t(setup && !setup.under_way ? "setup.title" : "page.title"))),
      written(address),
    ),
    h(
      "main.tv",
      { key: "waiting" },
      setup ? track(edition, setup) : parade(edition),
      h(
        ".panels",
        h(
          "section.panel.stage.waiting",
          h("p.move", words),
          guests,
          h("p.faint", houseRulesInWords(setup?.house_rules ?? [])),
        ),
        joining(address),
      ),
    ),
  ];
}

/** @param {string | null} address */
const written = (address) => h("p.address", address?.replace("http://", ""));

/** @param {GameView | null} game @param {string | null} address */
function screen(game, address) {
  const { setup } = state();
  if (setup || !game) return beforeTheRace(setup, address);
  return [
    h(
      "header.top",
      game.scored && game.winners.length ? winnersHeadline(game) : headline(game, state().acting),
      keepsScore(game) && !game.over && [written(address), qrCode(address)],
    ),
    h(
      "main.tv",
      { key: "race", "data-live": true, class: game.over ? "over" : "racing" },
      liveTrack(game, captions()),
      !game.over && inPlay(game),
      h(".panels", panels(game)),
    ),
  ];
}

/** @returns {OpenScreen} */
export function openTelevisionScreen() {
  const found = invitation();
  return { follow: found.follow, elements: () => screen(shownGame(), found.address) };
}
