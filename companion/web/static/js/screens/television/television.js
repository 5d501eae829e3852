// The view for a television or a propped tablet: large, and with nothing to tap.

import { captions } from "../../caller/captions.js";
import { h } from "../../core/dom.js";
import { keptCurrent } from "../../core/fetched.js";
import { capital, say, sentence, t, term } from "../../core/language.js";
import { keepsScore, shownGame, state } from "../../core/live.js";
import { get } from "../../core/requests.js";
import { finalePanel, latestCard, nextCard, raceResult } from "../../play/ceremony.js";
import { headline, liveTrack } from "../../play/headline.js";
import { news, takingBack } from "../../play/news.js";
import { chanceBars, chanceHeads } from "../../play/odds.js";
import { offerCard } from "../../play/offer.js";
import { pilesPanel } from "../../play/piles.js";
import { justPaid, playerRow, playersTitle, provisional } from "../../play/players.js";
import { lastRoll, stakeLine } from "../../play/stakes.js";
import { invitation, qrCode } from "../../settings/joining.js";
import { lookingBack } from "../../shows/recap.js";
import { tablesTutorial } from "../../shows/tutorial.js";
import { camel } from "../../widgets/art/camel.js";
import { symbol } from "../../widgets/art/symbols.js";
import { isOfSeats } from "../../widgets/banners.js";
import { houseRulesInWords, named } from "../../widgets/pieces.js";
import { results } from "../../widgets/podium.js";
import { standingsTable } from "../../widgets/standings.js";
import { parade, track } from "../../widgets/track.js";

/** @import { Evening, GameView, Odds, SetupView } from "../../core/api.js" */
/** @import { OpenScreen } from "../../core/screen.js" */
/** @import { LookingBack } from "../../shows/recap.js" */
/**
 * @typedef {object} Sights
 * @property {string | null} address
 * @property {Evening | null | undefined} evening
 * @property {ReturnType<LookingBack["playing"]>} recap
 */

const [CHORES_SHOWN, ROWS_SHOWN] = [3, 8];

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

/** @param {Evening | null | undefined} evening */
const tonight = (evening) =>
  evening?.is_tonight &&
  h(
    "section.panel.tonight",
    { class: evening.leaderboard.length <= ROWS_SHOWN / 2 && "few" },
    h("h2", t("history.tonight_after", { count: evening.finished })),
    standingsTable(evening.leaderboard.slice(0, ROWS_SHOWN), { brief: true }),
  );

/** @param {GameView} game @param {Sights} sights */
function ending(game, { evening }) {
  if (game.scored) {
    const afterwards = state().show?.kind !== "podium" && !game.flagged.length && tonight(evening);
    return [afterwards || finalePanel([provisional(game), raceResult(game)]), results(game)];
  }
  const said = [latestCard(game) ?? raceResult(game), nextCard(game)];
  return [finalePanel(said), pilesPanel(game, { nameless: true }), standings(game)];
}

/** @param {GameView} game @param {Sights} sights */
function panels(game, sights) {
  const { offers, odds, notice } = state();
  if (game.over) return sights.recap?.panel ?? ending(game, sights);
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

/** @param {SetupView | null} setup @param {Sights} sights */
function beforeTheRace(setup, { address, evening }) {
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
          { class: evening?.is_tonight && "beside-standings" },
          h("p.move", words),
          guests,
          h("p.faint", houseRulesInWords(setup?.house_rules ?? [])),
        ),
        tonight(evening),
        joining(address),
      ),
    ),
  ];
}

/** @param {string | null} address */
const written = (address) => h("p.address", address?.replace("http://", ""));

/** @param {GameView | null} game @param {Sights} sights */
function screen(game, sights) {
  const { address, recap } = sights;
  const { setup } = state();
  if (setup || !game) return beforeTheRace(setup, sights);
  return [
    h(
      "header.top",
      headline(game, state().acting),
      keepsScore(game) && !game.over && [written(address), qrCode(address)],
    ),
    h(
      "main.tv",
      { key: "race", "data-live": true, class: game.over ? "over" : "racing" },
      recap?.course ?? liveTrack(game, captions()),
      !game.over && inPlay(game),
      h(".panels", panels(game, sights)),
    ),
  ];
}

/** @param {{course: unknown, lesson: unknown}} scene */
const teaching = ({ course, lesson }) => [
  h("header.top", h("h1.turn", h("span.words", t("tutorial.title")))),
  h("main.tv.teaching", { key: "tutorial" }, course, h("section.panel", lesson)),
];

/** @returns {OpenScreen} */
export function openTelevisionScreen() {
  const [phones, back, tutorial] = [invitation(), lookingBack(), tablesTutorial()];
  const past = keptCurrent(() => get("/api/games?skip=0"));
  return {
    follow() {
      const { boot, version, setup, game } = state();
      for (const part of [phones, back, tutorial]) part.follow();
      past.follow(setup || !game || game.scored ? `${boot} ${version} ${!setup}` : null);
    },
    elements() {
      const sights = {
        address: phones.address,
        evening: past.value?.evening,
        recap: back.playing(),
      };
      const scene = tutorial.playing();
      return scene ? teaching(scene) : screen(shownGame(), sights);
    },
  };
}
