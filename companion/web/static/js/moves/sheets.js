// The second tap of the moves that need one.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { game, hasNoTable, live, state } from "../core/live.js";
import { actor, questionOffer } from "../play/controls.js";
import { worthOf } from "../play/hints.js";
import { badge, named, sideOf } from "../widgets/pieces.js";
import { choiceSheet, chooseFace } from "./choices.js";
import { enterRoll, makeMove, sendMove } from "./sending.js";
import { afterOffers } from "./waiting-roll.js";

/** @import { Controls, Move } from "../play/controls.js" */

const NEXT_ROLL = 8000; // ms; by then another player may have rolled, unseen by the camera

/** @param {Controls} controls @param {string} die */
export function chooseValue(controls, die) {
  questionOffer(controls);
  if (!game().pyramid.includes(die)) return controls.addMissedRoll?.(die);
  const { number, at } = live.offered;
  const isPrompt = performance.now() - at < NEXT_ROLL;
  const disputed = state().offers.find((offer) => offer.number === number && isPrompt);
  const roller = state().offers.length || state().late_rollers.length ? null : state().acting;
  return chooseFace(die, (face) => enterRoll(controls, face, disputed), roller);
}

/** @param {Controls} controls @param {number} effect */
export const chooseSpace = (controls, effect) =>
  afterOffers(controls, (controls) => {
    const { edition, tiles, tile_spaces } = game();
    const legal = actor(controls)?.may.tile ?? tile_spaces;
    /** @param {number} space */
    const button = (space) => {
      const lying = !actor(controls) && tiles[space];
      /** @type {Move} */
      const tile = { action: "tile", space, effect: lying === effect ? 0 : effect };
      const props = { disabled: !legal.includes(space), "aria-label": t("ask.space", { space }) };
      const note = lying
        ? h("small", t(lying === effect ? "ask.lift" : "ask.turn_over"))
        : worthOf(controls, tile);
      return h(
        "button",
        { ...props, onclick: () => sendMove(controls, tile) },
        h("b", space),
        note,
      );
    };
    const side = sideOf(edition, effect);
    choiceSheet(t("ask.tile", { side }), () => h(".spaces", edition.tile_spaces.map(button)));
  });

/** @param {Controls} controls */
export const choosePartner = (controls) =>
  afterOffers(controls, (controls) =>
    choiceSheet(t("ask.partner", { player: actor(controls)?.name }), () =>
      actor(controls)?.may.partner.map((name) => {
        /** @type {Move} */
        const move = { action: "partner", with: name };
        return h(
          "button",
          { onclick: () => sendMove(controls, move) },
          named(name),
          worthOf(controls, move),
        );
      }),
    ),
  );

/** @param {Controls} controls @param {string} pile */
export function playCard(controls, pile) {
  /** @type {Move} */
  const onPaper = { action: "finish", pile };
  if (!controls.cards()) return makeMove(controls, onPaper);
  return afterOffers(controls, (controls) => {
    /** @param {string} camel */
    const card = (camel) => {
      /** @type {Move} */
      const move = { action: "finish", pile, camel };
      const onclick = () => sendMove(controls, move);
      return h("button.plain", { onclick }, badge(camel), worthOf(controls, move));
    };
    const onclick = () => sendMove(controls, onPaper);
    choiceSheet(t("ask.card", { pile }), () => [
      controls.cards()?.map(card),
      !hasNoTable() && h("button.quiet.on-paper", { onclick }, t("ask.on_paper")),
    ]);
  });
}
