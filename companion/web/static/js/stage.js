// The panel that says what is happening: the roll on offer, the move to make, the dice left.

import { badge, symbol } from "./art.js";
import { h } from "./dom.js";
import { game, onPhone, state } from "./live.js";
import { offerCard } from "./offer.js";
import { attempt } from "./requests.js";
import { capital } from "./text.js";
import { chooseValue, mayAct, mayConfirm } from "./turn.js";

/** @import { GameView, SettlementView } from "./api.js" */

/** @param {SettlementView} settlement */
export const podium = ({ leg, ranking: [first, second] }) =>
  h(
    ".podium",
    h("h2", `Leg ${leg} is settled`),
    h("p", badge(first, `1st ${first}`), badge(second, `2nd ${second}`)),
  );

/** @param {GameView} shown */
export const lastMove = ({ last }) =>
  last &&
  h(
    ".last",
    { key: last.words },
    h(last.move.length ? "p.faint" : "p.move", last.words),
    last.move.map((words, n) => h(n ? "p.fee" : "p.move", capital(words))),
  );

/**
 * @param {string} selector
 * @param {string} words
 * @param {string} path
 * @param {object} [body]
 */
const cameraButton = (selector, words, path, body = {}) =>
  h(selector, { type: "button", onclick: () => attempt(`/api/camera/${path}`, body) }, words);

/** What the camera needs from the players, if anything. @param {boolean} mayShake */
export function cameraControls(mayShake) {
  const { demo, health } = state();
  const { kind, ok, problem, message, paused } = health.camera;
  if (onPhone) return null;
  if (kind === "demo")
    return mayShake && cameraButton("button.primary", "Shake the pyramid", "shake");
  if (kind === "film" && ok) {
    const words = paused ? "Play the film" : "Pause the film";
    return cameraButton("button", words, "pause", { paused: !paused });
  }
  if (!problem || message?.code === "device.starting") return null;
  const advice = `${capital(problem)}. Tap the dice in by hand.`;
  return h(
    ".row.no-camera",
    h("p", { class: kind === "none" ? "faint" : "trouble" }, advice),
    demo === "offered" && cameraButton("button", "Try the demo", "demo"),
  );
}

/** @param {boolean} correcting */
function pyramid(correcting) {
  const { edition, pyramid: inside, rolls_left: left } = game();
  const allowed = correcting ? mayConfirm() : mayAct();
  /** @param {string} name */
  const die = (name) => {
    const out = !inside.includes(name);
    const props = {
      class: out && "out",
      disabled: !allowed || (out && onPhone),
      onclick: () => chooseValue(name),
      "aria-label": `${name} die${out ? ", already out" : ""}`,
    };
    return h(`button.die.${name}`, props, symbol(name), h("small", name));
  };
  const count = `In the pyramid · ${left} roll${left > 1 ? "s" : ""} left`;
  const heading = h("h2", correcting ? "Wrong? Tap the right die" : count);
  return h(".pyramid", heading, h(".dice", edition.dice.map(die)));
}

function news() {
  const { settlement, players } = game();
  const opening = players.length ? "Take a ticket, lay a tile or roll." : "Roll the first die.";
  return h(
    ".news",
    { key: "news" },
    lastMove(game()) ?? h("p.move", opening),
    settlement && [podium(settlement), h("p", settlement.put_back)],
    state().tidying &&
      !settlement &&
      h("p.trouble", "Pick up the last leg's last die before rolling."),
  );
}

export function stage() {
  const { offers } = state();
  return h(
    "section.panel.stage",
    { "aria-label": "The roll" },
    h(".now", { "aria-live": "polite", tabindex: 0 }, offers.length ? offerCard(offers) : news()),
    cameraControls(!offers.length),
    pyramid(offers.length > 0),
  );
}
