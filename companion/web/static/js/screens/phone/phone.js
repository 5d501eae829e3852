// A player's phone: a controller, with every move on one screen.

import { captions } from "../../caller/captions.js";
import { h, redraw } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { game, shownGame, state } from "../../core/live.js";
import { send, sendAsSeen } from "../../core/requests.js";
import { screenStack } from "../../core/screen.js";
import { connect } from "../../core/stream.js";
import { otherMoves, pyramidDice, ticketButton } from "../../moves/buttons.js";
import {
  cardsButton,
  finalePanel,
  latestCard,
  linksBack,
  nextCard,
  raceResult,
  sumsButton,
} from "../../play/ceremony.js";
import { computerTurn } from "../../play/computers.js";
import { headline, liveTrack } from "../../play/headline.js";
import { helpButton } from "../../play/help.js";
import { hintLine, hintsButton, hintsFor } from "../../play/hints.js";
import { news } from "../../play/news.js";
import { chanceBars, chanceHeads, oddsButton } from "../../play/odds.js";
import { offerButtons, offerCard } from "../../play/offer.js";
import { pilesPanel } from "../../play/piles.js";
import { playersPanel, provisional } from "../../play/players.js";
import { menuTool, thisScreen } from "../../settings/menu.js";
import { awardCard, lookingBack } from "../../shows/recap.js";
import { shareButton } from "../../shows/sharing.js";
import { ON_A_PHONE } from "../../shows/tutorial.js";
import { icon } from "../../widgets/art/symbols.js";
import {
  banners,
  isOfSeats,
  noticeBanner,
  refusalBanner,
  teachingBanner,
  warningBanners,
} from "../../widgets/banners.js";
import { seatClass } from "../../widgets/pieces.js";
import { results } from "../../widgets/podium.js";
import { closeSheet, dropSheet, openSheet } from "../../widgets/sheet.js";
import { ownSeat } from "./own-seat.js";
import { openSeats } from "./seats.js";

/** @import { GameView } from "../../core/api.js" */
/** @import { OpenScreen } from "../../core/screen.js" */
/** @import { Controls } from "../../play/controls.js" */
/** @import { LookingBack } from "../../shows/recap.js" */

const BUZZ = 120; // ms
const PEEK = 4000; // ms for which played cards show; a neighbour could read them

/** @type {Controls} */
const CONTROLS = {
  base: "/api/seat",
  player: () => state().picked ?? game().turn,
  mayAct: () => !!state().seat?.may_act,
  mayConfirm: () => !!state().seat?.may_confirm,
  cards: () => (state().seat?.holds_cards && state().seat?.cards_in_hand) || null,
};

const players = (shown = game()) => playersPanel(shown, { acting: CONTROLS.player() });

async function leaveSeat() {
  closeSheet();
  if (await send("/api/seat/leave", {})) connect();
}

function openMenu() {
  const openPlayers = () => openSheet(t("players.title"), () => state().game && players());
  const content = () => [
    h(
      ".menu",
      state().game && h("button", { onclick: openPlayers }, t("players.title")),
      state().odds && oddsButton(CONTROLS, "button"),
      h("a.button", { href: "#history", onclick: closeSheet }, t("history.standings")),
      h("button", { onclick: leaveSeat }, t("seat.leave")),
    ),
    thisScreen(),
  ];
  openSheet(() => t("menu.title"), content);
}

/** @param {GameView} game */
function turn(game) {
  const { offers, odds, seat } = state();
  const isAway = game.players.some(({ name, away }) => away && name === seat?.name);
  const [offer] = offers;
  /** @param {string} name */
  const column = (name) =>
    h(
      ".camel-column",
      ticketButton(CONTROLS, name, { withSymbol: true }),
      odds && chanceBars(name, odds),
    );
  return [
    h(
      ".now.panel",
      { "aria-live": "polite", tabindex: 0, "data-fit": true },
      offer
        ? offerCard([offer], { buttons: offerButtons(CONTROLS, offer) })
        : [
            isAway && h("p.trouble", t("seat.away")),
            news(game, { prompt: computerTurn(game), waiting: !CONTROLS.mayAct() }),
            hintLine(CONTROLS, { withReason: true }),
          ],
    ),
    h(
      "section.controls",
      { "aria-label": t("help.title") },
      h(
        ".camel-columns",
        { class: odds && "with-odds" },
        odds && h(".camel-column.heads", h("span"), chanceHeads(odds)),
        game.edition.racers.map(column),
      ),
      pyramidDice(CONTROLS),
      otherMoves(CONTROLS),
    ),
  ];
}

/** @param {GameView} game @param {LookingBack} back */
function ending(game, back) {
  if (game.scored) {
    const name = `${state().seat?.name}`;
    const award = back.recap()?.awards[name];
    const afterwards = [
      provisional(game),
      sumsButton(game),
      cardsButton(game),
      linksBack(t("seat.review")),
      shareButton(back.replay(), back.recap()),
    ];
    return [
      results(game),
      finalePanel([award?.message && awardCard(name, award), raceResult(game)], afterwards),
    ];
  }
  const said = [raceResult(game), latestCard(game), nextCard(game)];
  return [finalePanel(said), pilesPanel(game), players(game)];
}

/** @param {(() => unknown) | null} peek @param {LookingBack} back */
function controller(peek, back) {
  const [{ seat }, shown] = [state(), shownGame()];
  if (!seat || !shown) return null;
  const undo = { onclick: () => sendAsSeen("/api/seat/undo", {}), "aria-label": t("seat.undo") };
  const header = h(
    "header.top.in-hand",
    headline(shown, CONTROLS.player()),
    !shown.over && hintsFor(CONTROLS) && hintsButton(CONTROLS),
    seat.may_undo && h("button.tool.undo", undo, icon("undo")),
    helpButton(ON_A_PHONE),
    menuTool(openMenu),
  );
  const course = liveTrack(shown, captions());
  if (shown.over) {
    return [
      header,
      h(
        "main.table",
        { key: "table", class: shown.scored && "scored", "data-live": true },
        course,
        ending(shown, back),
      ),
    ];
  }
  const props = { key: "controller", class: seat.may_act && "my-turn", "data-live": true };
  const parts = [course, turn(shown), ownSeat(shown, seat, peek)];
  return [header, h(`main.controller.${seatClass(seat.name)}`, props, parts)];
}

function phoneBanners() {
  const { seat, notice } = state();
  const refusal = refusalBanner();
  const told = seat && !refusal && notice && !isOfSeats(notice) && noticeBanner(notice);
  return banners(warningBanners([]), teachingBanner(), refusal, told);
}

/** @returns {OpenScreen} */
export function openPhone() {
  const [screens, back] = [screenStack(), lookingBack()];
  /** @type {OpenScreen | undefined} */
  let seats;
  let peeking = false;
  let wasMyTurn = true;
  /** @type {number | null} */
  let followed = null;
  /** @param {boolean} on */
  function setPeeking(on) {
    peeking = on;
    if (on) setTimeout(() => setPeeking(false), PEEK);
    redraw();
  }
  return {
    follow() {
      const { seat, game_id } = state();
      if (game_id !== followed) dropSheet();
      followed = game_id;
      back.follow();
      seats = screens.hold(seat ? [] : [[`seats ${game_id}`, openSeats]]);
      if (seat?.may_act && !wasMyTurn) navigator.vibrate?.(BUZZ);
      wasMyTurn = seat?.may_act ?? wasMyTurn;
    },
    elements: () => [
      seats?.elements() ?? controller(peeking ? null : () => setPeeking(true), back),
      phoneBanners(),
    ],
  };
}
