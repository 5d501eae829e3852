// The panel that says what is happening: the roll on offer, the move to make, the dice left.

import { badge, dieFace, symbol } from "./art.js";
import { changing, h } from "./dom.js";
import { attempt, live, onPhone } from "./live.js";
import { openMissingDie } from "./mend.js";
import { askForPin } from "./pin.js";
import { capital, listed } from "./text.js";
import { actor, chooseValue, confirmOffer, dismissOffer, mayAct, questionOffer } from "./turn.js";

let lockedPicture = null;

function offerPicture({ number }) {
  const unlock = () => askForPin().then(changing(() => (lockedPicture = null)));
  if (lockedPicture === number) return !onPhone && h("button.photo", { onclick: unlock }, "Show picture");
  return h("img.photo", {
    src: `/api/offer/${number}.jpg`,
    alt: "The camera's picture of the die",
    onerror: changing(() => (lockedPicture = number)),
  });
}

function offerButtons(offer) {
  if (offer.already_out) {
    return !onPhone && [
      h("button.primary", { onclick: () => openMissingDie(offer.die) }, "Add a missed roll"),
      h("button", { onclick: () => dismissOffer(offer) }, "Not a roll"),
    ];
  }
  const counting = offer.countdown != null;
  return [
    h("button.primary", { onclick: () => confirmOffer(offer), disabled: !mayAct() },
      counting && h("i.countdown", { key: offer.number }),
      h("span", counting ? "Confirming…" : offer.sure ? "Confirm" : "Yes, that's it")),
    !onPhone && (counting
      ? h("button", { onclick: () => questionOffer(offer) }, "Wait")
      : h("button", { onclick: () => dismissOffer(offer) }, "Not a roll")),
  ];
}

function offerCard([offer, ...queued], game) {
  const trouble = offer.already_out
    ? `The ${offer.die} die is already out. Did we miss a roll or the end of the leg?`
    : !offer.sure && `Not sure: ${offer.doubt}.`;
  const named = (waiting) => `${waiting.roller ? `${waiting.roller}'s ` : ""}${waiting.camel} ${waiting.value}`;
  return h(".offer", { key: "offer", class: trouble && "unsure", "data-offer": offer.number },
    h(".row",
      offerPicture(offer),
      h(".reading",
        h("span.who", actor() ? `${actor().name} rolled` : "Rolled"),
        h(".row", dieFace(game.edition, offer.camel, offer.value), h("strong", `${offer.camel} ${offer.value}`)))),
    trouble && h("p.trouble", trouble),
    h(".row.fill", offerButtons(offer)),
    queued.length > 0 && h("p.faint", `Waiting behind it: ${listed(queued.map(named))}`));
}

export function podium({ leg, ranking }) {
  return h(".podium",
    h("h2", `Leg ${leg} is settled`),
    h("p", badge(ranking[0], `1st ${ranking[0]}`), badge(ranking[1], `2nd ${ranking[1]}`)));
}

export const lastMove = ({ last }) =>
  last && h(".last", { key: last.words },
    h(last.move.length ? "p.faint" : "p.move", last.words),
    last.move.map((words, n) => h(n ? "p.fee" : "p.move", capital(words))));

function putBack({ settlement, players }) {
  const tiles = settlement.tiles.length > 0 && `the tile${settlement.tiles.length > 1 ? "s" : ""} on ${listed(settlement.tiles)}`;
  const partners = players.length >= 6 && "partnership cards";
  return h("p", `Put back ${listed(["the dice", players.length > 0 && "all tickets", tiles, partners].filter(Boolean))}.`);
}

/** What the camera needs from the players, if anything. */
export function cameraControls(mayShake) {
  const { kind, ok, problem, paused } = live.state.health.camera;
  if (onPhone) return null;
  if (kind === "demo") {
    return mayShake && h("button.primary", { onclick: () => attempt("/api/camera/shake", {}) }, "Shake the pyramid");
  }
  if (kind === "film" && ok) {
    return h("button", { onclick: () => attempt("/api/camera/pause", { paused: !paused }) }, paused ? "Play the film" : "Pause the film");
  }
  if (ok || problem === "starting") return null;
  return h(".row.no-camera",
    h("p", { class: kind === "none" ? "faint" : "trouble" }, `${capital(problem)}. Tap the dice in by hand.`),
    kind === "pi" && h("button", { onclick: () => attempt("/api/camera/demo", {}) }, "Try the demo"));
}

function pyramid(game, correcting) {
  const die = (name) => {
    const out = !game.pyramid.includes(name);
    return h(`button.die.${name}`, {
      class: out && "out",
      disabled: !mayAct() || (out && onPhone),
      onclick: () => chooseValue(name),
      "aria-label": `${name} die${out ? ", already out" : ""}`,
    }, symbol(name), h("small", name));
  };
  const left = `${game.rolls_left} roll${game.rolls_left > 1 ? "s" : ""} left`;
  return h(".pyramid",
    h("h2", correcting ? "Wrong? Tap the right die" : `In the pyramid · ${left}`),
    h(".dice", game.edition.dice.map(die)));
}

export function stage() {
  const { game, offers, tidying } = live.state;
  const news = h(".news", { key: "news" },
    lastMove(game) ?? h("p.move", "Take a ticket, lay a tile or roll."),
    game.settlement && [podium(game.settlement), putBack(game)],
    tidying && !game.settlement && h("p.trouble", "Pick up the last leg's last die before rolling."));
  return h("section.panel.stage", { "aria-label": "The roll" },
    h(".now", { "aria-live": "polite", tabindex: 0 }, offers.length ? offerCard(offers, game) : news),
    cameraControls(!offers.length),
    pyramid(game, offers.length > 0));
}
