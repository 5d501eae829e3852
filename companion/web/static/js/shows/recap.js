// The recap: the race at speed, the roll that turned it, and an award for each player.

import { h } from "../core/dom.js";
import { keptCurrent } from "../core/fetched.js";
import { capital, percent, pounds, say, t } from "../core/language.js";
import { state } from "../core/live.js";
import { range } from "../core/range.js";
import { get } from "../core/requests.js";
import { dieFace, named, seatClass } from "../widgets/pieces.js";
import { track } from "../widgets/track.js";
import { tablesShow } from "./slides.js";

/** @import { Award, Frame, Recap, Replay, TurningPoint } from "../core/api.js" */
/** @import { Looks } from "../widgets/pieces.js" */
/**
 * @typedef {object} RecapScene
 * @property {number} time
 * @property {Frame} frame
 * @property {boolean} [hops]
 * @property {"coming" | "come"} [turning]
 * @property {number} [awards] how many have been given
 */

// In ms.
const [WHOLE_RACE, SLOWEST_ROLL] = [11000, 700];
const [START, BEFORE_TURNING, TURNING, FINISH] = [1200, 2200, 3400, 1200];
const [EACH_AWARD, ALL_AWARDS] = [1400, 6000];

/** @param {Replay} replay @param {Recap} recap @returns {RecapScene[]} */
function recapScenes({ frames }, { turning_point: turn, awards }) {
  const time = Math.min(SLOWEST_ROLL, WHOLE_RACE / frames.filter(({ move }) => move).length);
  /** @param {Frame} frame @param {number} step @returns {RecapScene[]} */
  function ofFrame(frame, step) {
    if (step !== turn?.step) return frame.move ? [{ time, frame, hops: true }] : [];
    return [
      { time: BEFORE_TURNING, frame: frames[step - 1], turning: "coming" },
      { time: TURNING, frame, hops: true, turning: "come" },
    ];
  }
  const [frame, count] = [frames[frames.length - 1], Object.keys(awards).length];
  return [
    { time: START, frame: frames[0] },
    ...frames.flatMap(ofFrame),
    { time: FINISH, frame },
    ...range(1, count).map((n) => ({
      time: n < count ? EACH_AWARD : ALL_AWARDS,
      frame,
      awards: n,
    })),
  ];
}

/** A favourite that goes on to win has turned nothing. @param {TurningPoint} turn */
export const turningTitle = ({ from, leg }) =>
  t(from < 0.5 ? "review.turning_roll" : "review.settling_roll", { leg });

/** @param {string} name @param {Award} award @param {Looks} [looks] */
export const awardCard = (name, { title_message: title, message }, looks) =>
  h(
    `.award.${seatClass(name, looks)}`,
    { key: name },
    named(name, looks),
    h("h3", say(title)),
    h("p", say(message)),
  );

/** The winner's comes last, and stands first. @param {Recap} recap @param {Replay} replay @param {number} given */
function awardsSoFar({ awards }, { result, looks }, given) {
  const names = (result?.standings ?? []).map(({ name }) => name);
  const cards = names.map((name, n) =>
    n < names.length - given ? h(".award.to-come") : awardCard(name, awards[name], looks),
  );
  const columns = names.length > 4 ? Math.ceil(names.length / 2) : names.length;
  return h(".awards", { style: `--columns:${columns}`, class: names.length > 4 && "many" }, cards);
}

/** @param {Frame} frame @param {Replay} replay */
function purses({ money }, { frames, looks }) {
  const most = Math.max(1, ...frames.flatMap((one) => Object.values(one.money)));
  /** @param {string} name */
  const purse = (name) =>
    h(
      `li.${seatClass(name, looks)}`,
      { key: name },
      named(name, looks),
      h("span", h("i", { style: `width:${(100 * Math.max(money[name], 0)) / most}%` })),
      h("b", pounds(money[name])),
    );
  const names = Object.keys(money);
  return names.length > 0 && h("ol.purses", names.map(purse));
}

/** @param {RecapScene} scene @param {Replay} replay @param {Recap} recap */
function rollBeingShown({ frame, hops, turning }, { edition }, { turning_point: turn }) {
  const face = hops && frame.face && dieFace(edition, frame.face);
  if (!turning || !turn)
    return h(".rolling", face, h("p.move", t("table.leg", { leg: frame.of_leg })));
  const { camel } = turn;
  const [from, to] = [percent(turn.from), percent(turn.to)];
  return h(
    ".rolling.turning",
    { key: turning },
    face || h("span.face.grey", "?"),
    h("p.move", turningTitle(turn)),
    h(
      "p",
      capital(face ? t("recap.swing", { camel, from, to }) : t("recap.chance", { camel, from })),
    ),
  );
}

/** The track, and the panel under it. @param {RecapScene} scene @param {Replay} replay @param {Recap} recap */
function staged(scene, replay, recap) {
  const { frame, time, hops, turning, awards } = scene;
  const course = track(replay.edition, frame, {
    looks: replay.looks,
    sky: h(".sky", h(".signs", h("span.leg", t("recap.title")))),
    crowned: frame.over ? replay.result?.ranking[0] : null,
    pointed: turning && recap.turning_point?.camel,
    journey: { move: hops ? frame.move : null, time: 0.9 * time },
  });
  const parts = awards
    ? awardsSoFar(recap, replay, awards)
    : [rollBeingShown(scene, replay, recap), purses(frame, replay)];
  const props = { "aria-label": t("recap.title"), "data-fit": true, tabindex: 0 };
  return { course, panel: h("section.panel.recap", { ...props, key: "recap" }, parts) };
}

/** What there is to tell of the live game, from the moment its last card has been turned. */
export function lookingBack() {
  const id = () => Number(state().game_id);
  const replay = keptCurrent(() => get(`/api/games/${id()}`));
  const recap = keptCurrent(() => get(`/api/games/${id()}/recap`));
  const show = tablesShow(
    "recap",
    () => replay.value && recap.value && recapScenes(replay.value, recap.value),
  );
  return {
    replay: () => replay.value,
    recap: () => recap.value,
    /** Null unless the recap is playing. */
    playing() {
      const scene = show.scene();
      return scene && replay.value && recap.value ? staged(scene, replay.value, recap.value) : null;
    },
    follow() {
      const { boot, version, game, looks } = state();
      const isCertain = game?.scored && !game.flagged.length;
      const key = isCertain ? [boot, version, ...Object.keys(looks)].join() : null;
      for (const part of [replay, recap]) part.follow(key);
      show.follow();
    },
  };
}

/** @typedef {ReturnType<typeof lookingBack>} LookingBack */
