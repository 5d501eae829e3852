// The camels' journeys. The page already shows each where it ends, so a tap never waits for one:
// these animations only hold a camel back for a moment, and the next move cuts them short.

import { range } from "../core/range.js";
import { columnOf } from "./track.js";

/** @import { CamelMoved } from "../core/api.js" */
/** @typedef {{space: number, height: number}} Spot */

const HOP = 300; // ms for each space
const GLIDE = 350; // ms, for a move that was no roll
const STEP = 0.57; // of a camel's height, between it and its rider; as in track.css
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Where each camel was last drawn. @type {WeakMap<HTMLElement, Spot>} */
const drawnAt = new WeakMap();

/** @param {HTMLElement} runner @returns {Spot} */
const spotOf = ({ dataset }) => ({ space: Number(dataset.space), height: Number(dataset.height) });

/**
 * The keyframe that shows a camel at another spot. Percentages are of its own size.
 * @param {HTMLElement} runner
 * @param {Spot} spot
 * @param {number} [tilt] in degrees
 */
function shownAt(runner, { space, height }, tilt = 0) {
  const end = spotOf(runner);
  const x = (space - columnOf(end.space)) * 100;
  return {
    transform: `translate(${x}%, ${(end.height - height) * STEP * 100}%) rotate(${tilt}deg)`,
  };
}

/**
 * Where the moving camel touches down, from its start to its end.
 * @param {CamelMoved} move
 * @param {Spot} from
 * @param {Spot} to
 * @param {(space: number) => number} standing how many other camels are on a space
 */
function route({ start, end, tile }, from, to, standing) {
  const target = columnOf(tile?.space ?? end);
  const direction = Math.sign(target - start);
  const passed = range(1, Math.abs(target - start)).map((n) => start + n * direction);
  const landings = passed.map((space) => ({ space, height: standing(space) }));
  return [from, ...(tile ? landings : landings.slice(0, -1)), { ...to, space: columnOf(end) }];
}

/**
 * @param {HTMLElement} runner
 * @param {Spot[]} spots of the camel at the bottom
 * @param {number} above how far this one rides above that
 * @param {boolean} slides whether its last step goes along the ground
 * @param {number} pace in ms for each space
 */
function hop(runner, spots, above, slides, pace) {
  const frames = spots.flatMap((spot, n) => {
    const next = spots[n + 1];
    const down = {
      ...shownAt(runner, { ...spot, height: spot.height + above }),
      easing: "ease-out",
    };
    if (!next) return [down];
    const lift = slides && n === spots.length - 2 ? 0 : 0.75;
    const height = (lift ? Math.max(spot.height, next.height) : 0) + above + lift;
    const top = { space: (spot.space + next.space) / 2, height };
    const tilt = lift && Math.sign(spot.space - next.space) * 7;
    return [down, { ...shownAt(runner, top, tilt), easing: "ease-in" }];
  });
  runner.animate(frames, pace * (spots.length - 1));
}

/** @param {Element} track @param {HTMLElement[]} runners @param {{move: CamelMoved, time: number}} journey */
function playRoll(track, runners, { move, time }) {
  const unit = [move.camel, ...move.carried];
  const moving = (/** @type {HTMLElement} */ one) => unit.includes(one.dataset.camel ?? "");
  const others = runners.filter((one) => !moving(one));
  const mover = /** @type {HTMLElement} */ (
    runners.find((one) => one.dataset.camel === move.camel)
  );
  const standing = (/** @type {number} */ space) =>
    others.filter((one) => spotOf(one).space === space).length;
  const from = { space: move.start, height: standing(move.start) };
  const spots = route(move, from, spotOf(mover), standing);
  const pace = Math.min(HOP, time / (spots.length - 1));
  const slides = move.under && move.met.length > 0;
  for (const one of runners.filter(moving)) {
    hop(one, spots, unit.indexOf(one.dataset.camel ?? ""), slides, pace);
  }
  const atTile = pace * (spots.length - 2);
  for (const one of slides ? others.filter((o) => move.met.includes(o.dataset.camel ?? "")) : []) {
    const { space, height } = spotOf(one);
    const frames = [shownAt(one, { space, height: height - unit.length }), { transform: "none" }];
    one.animate(frames, {
      delay: atTile,
      duration: pace / 2,
      fill: "backwards",
      easing: "ease-out",
    });
  }
  const stone = move.tile && track.querySelectorAll(".stone")[move.tile.space - 1];
  const squash = ["none", "translateY(12%) scale(1.2, 0.7)", "scale(0.92, 1.2)", "none"];
  stone?.animate({ transform: squash }, { delay: atTile - 40, duration: pace * 1.3 });
}

/** Call it after each drawing. @param {CamelMoved} [move] the roll that it was drawn for */
export function animateCamels(move) {
  for (const track of document.querySelectorAll(".track")) {
    const runners = /** @type {HTMLElement[]} */ ([...track.querySelectorAll(".runner")]);
    const moves = runners.flatMap((runner) => {
      const [from, to] = [drawnAt.get(runner), spotOf(runner)];
      drawnAt.set(runner, to);
      return from && (from.space !== to.space || from.height !== to.height)
        ? [{ runner, from }]
        : [];
    });
    const staged = moves.length > 0 && JSON.parse(track.getAttribute("data-journey") ?? "null");
    const roll = staged || (move && track.closest("[data-live]") && { move, time: Infinity });
    if (reducedMotion.matches || (!moves.length && !roll)) continue;
    for (const running of runners.flatMap((runner) => runner.getAnimations())) running.cancel();
    if (roll) playRoll(track, runners, roll);
    for (const { runner, from } of roll ? [] : moves) {
      const start = shownAt(runner, { ...from, space: columnOf(from.space) });
      runner.animate([start, { transform: "none" }], { duration: GLIDE, easing: "ease-in-out" });
    }
  }
}
