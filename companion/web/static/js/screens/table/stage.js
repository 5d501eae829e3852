// The panel that says what is happening: the roll on offer, the move to make, the dice left.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { game, state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { pyramidDice } from "../../moves/buttons.js";
import { choiceSheet } from "../../moves/choices.js";
import { cameraControls } from "../../play/camera-controls.js";
import { computerTurn } from "../../play/computers.js";
import { isTimeToRoll, questionOffer } from "../../play/controls.js";
import { news } from "../../play/news.js";
import { offerButtons, offerCard } from "../../play/offer.js";
import { photo } from "../../widgets/photo.js";
import { named } from "../../widgets/pieces.js";
import { closeSheet } from "../../widgets/sheet.js";

/** @import { OfferView } from "../../core/api.js" */
/** @import { Controls } from "../../play/controls.js" */
/** @import { Repairs } from "../../repair/repairs.js" */

/** @param {Controls} controls @param {OfferView} offer */
function chooseRoller(controls, offer) {
  /** @param {string} player */
  const name = (player) => {
    closeSheet();
    send("/api/offer/roller", { offer: offer.number, player });
  };
  questionOffer(controls);
  choiceSheet(t("ask.roller"), () =>
    game()
      .players.filter(({ away }) => !away)
      .map((player) => h("button", { onclick: () => name(player.name) }, named(player.name))),
  );
}

/** The rolls that wait, with the camera's picture of the first. @param {Controls} controls */
export function waitingRolls(controls) {
  const { offers } = state();
  const [offer] = offers;
  if (!offer) return null;
  const onclick = () => chooseRoller(controls, offer);
  return offerCard(offers, {
    picture: offer.has_picture && photo(`/api/offer/${offer.number}.jpg`, t("offer.picture")),
    aside: offer.roller && h("button.quiet.roller", { onclick }, t("offer.someone_else")),
    buttons: [
      offerButtons(controls, offer),
      state().computer_is === "held" && computerTurn(game()),
    ],
    ifOut: "offer.already_out",
  });
}

/** @param {Controls} controls @param {Repairs} repairs */
export function stage(controls, repairs) {
  const catchUp = h("button.primary.carry-on", { onclick: repairs.openMatch }, t("stage.catch_up"));
  const waiting = waitingRolls(controls);
  return h(
    "section.panel.stage",
    { "aria-label": t("stage.title") },
    h(
      ".now",
      { "aria-live": "polite", tabindex: 0, "data-fit": true },
      waiting ?? news(game(), { prompt: state().joined_late ? catchUp : computerTurn(game()) }),
    ),
    !waiting && cameraControls(isTimeToRoll()),
    pyramidDice(controls),
  );
}
