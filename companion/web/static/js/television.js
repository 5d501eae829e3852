// The view for a television or a propped tablet: large, and with nothing to tap.

import { camel } from "./art/camel.js";
import { finale } from "./ceremony.js";
import { h } from "./dom.js";
import { headline, liveTrack, winnersHeadline } from "./headline.js";
import { joinAddress, qrCode } from "./joining.js";
import { say, sentence, t } from "./language.js";
import { state } from "./live.js";
import { news } from "./news.js";
import { chanceBars, chanceHeads } from "./odds.js";
import { offerCard } from "./offer.js";
import { named } from "./pieces.js";
import { piles } from "./piles.js";
import { justPaid, playerRow, playersTitle, provisional } from "./players.js";
import { results } from "./podium.js";
import { track } from "./track.js";

/** @import { GameView, Odds, SetupView } from "./api.js" */

const joining = () => h("section.panel.join", h("h2", t("tv.join")), qrCode());

/** @param {GameView} game */
function standings(game) {
  if (!game.players.length) return null;
  const { money } = game;
  const ranked = [...game.players].sort((a, b) => (money[b.name] ?? 0) - (money[a.name] ?? 0));
  return h(
    "section.panel.players",
    { class: justPaid(game) && "paid" },
    provisional(game) || h("h2", playersTitle(game)),
    h(
      ".seats",
      { class: ranked.length > 6 && "many" },
      ranked.map((player) => playerRow(game, player)),
    ),
  );
}

/** Leader first. @param {GameView} game @param {Odds} odds */
const chances = ({ ranking }, odds) =>
  h(
    "section.panel.chances",
    h("span"),
    chanceHeads(odds),
    ranking.map((name) => [camel(name), chanceBars(name, odds)]),
  );

/** @param {GameView} game */
function panels(game) {
  const { offers, odds, notice } = state();
  if (game.over)
    return [finale(game), game.scored ? results(game) : [piles(game), standings(game)]];
  const isNews = notice && !notice.message.code.startsWith("notice.seat_");
  const told = isNews ? h("p.move.trouble", sentence(notice.message)) : news(game);
  return [
    h(
      "section.panel.stage",
      h(".now", { "data-fit": true }, offers.length ? offerCard(offers) : told),
    ),
    standings(game),
    odds && chances(game, odds),
    game.players.length > 0 && joining(),
  ];
}

/** @param {SetupView | null} setup */
function beforeTheRace(setup) {
  const edition = setup?.edition ?? state().editions[1];
  const parade = Object.fromEntries(edition.racers.map((name, n) => [4 + 2 * n, [name]]));
  const words = setup ? say(setup.instruction_message) : t("tv.waiting");
  const guests = h(
    ".guests",
    setup?.players.map((name) => named(name)),
  );
  return [
    h(
      "header.top",
      h("h1.turn", h("span.words", t(setup ? "setup.title" : "page.title"))),
      address(),
    ),
    h(
      "main.tv",
      { key: "waiting" },
      track(edition, setup ?? { stacks: parade }),
      h(".panels", h("section.panel.stage.waiting", h("p.move", words), guests), joining()),
    ),
  ];
}

const address = () => h("p.address", joinAddress()?.replace("http://", ""));

/** @param {GameView | null} game */
export function televisionScreen(game) {
  const { setup } = state();
  if (setup || !game) return beforeTheRace(setup);
  return [
    h(
      "header.top",
      game.scored && game.winners.length ? winnersHeadline(game) : headline(game),
      game.players.length > 0 && !game.over && address(),
    ),
    h(
      "main.tv",
      { key: "race", "data-live": true, class: game.over && "over" },
      liveTrack(game),
      h(".panels", panels(game)),
    ),
  ];
}
