// How to play, in a minute: on a sheet of this device, or on the television.

import { h } from "../core/dom.js";
import { keptCurrent } from "../core/fetched.js";
import { capital, pounds, say, t } from "../core/language.js";
import { state } from "../core/live.js";
import { get, load, send } from "../core/requests.js";
import { sessionValue } from "../core/session.js";
import { symbol } from "../widgets/art/symbols.js";
import { dieFace } from "../widgets/pieces.js";
import { closeSheet, openSheet } from "../widgets/sheet.js";
import { track } from "../widgets/track.js";
import { slides, tablesShow } from "./slides.js";

/** @import { Scene, Tutorial } from "../core/api.js" */
/** @typedef {Scene & {time: number, number: number}} TimedScene */

const WHOLE = 60000; // ms
const TO_LOOK = 45; // letters' worth of time, for what happens on the track

/** @param {Tutorial} tutorial @returns {TimedScene[]} */
function timed({ scenes }) {
  const shares = scenes.map(({ frame }) => TO_LOOK + say(frame.message).length);
  const sum = shares.reduce((one, other) => one + other);
  return scenes.map((scene, number) => ({
    ...scene,
    number,
    time: (WHOLE * shares[number]) / sum,
  }));
}

/** @param {Tutorial} tutorial @param {TimedScene} scene */
function staging({ edition, scenes }, { frame, pointed, tickets, prizes, time, number: index }) {
  const things = [
    frame.face && dieFace(edition, frame.face),
    tickets.map((printed) => h(`span.sample.${pointed}`, symbol(`${pointed}`), pounds(printed))),
    prizes.map((prize) => h("span.sample.sand", symbol("card"), pounds(prize))),
  ];
  const dots = scenes.map((_, n) => h("i", { class: n <= index && "done" }));
  const words = h("p.move", capital(say(frame.message)));
  return {
    course: track(edition, frame, { pointed, journey: { move: frame.move, time } }),
    lesson: h(
      ".lesson",
      { "aria-live": "polite", "data-fit": true },
      h(".point", { key: index }, h(".things", things), words),
      h(".progress", dots),
    ),
  };
}

/** For a television. */
export function tablesTutorial() {
  const tutorial = keptCurrent(() => get(`/api/tutorial/${state().show?.edition ?? 2}`));
  const show = tablesShow("tutorial", () => tutorial.value && timed(tutorial.value));
  return {
    playing() {
      const scene = show.scene();
      return scene && tutorial.value ? staging(tutorial.value, scene) : null;
    },
    follow() {
      const { show: wanted } = state();
      tutorial.follow(wanted?.kind === "tutorial" ? wanted.token : null);
      show.follow();
    },
  };
}

/**
 * @typedef {object} Learner
 * @property {() => boolean} isWanted when the game comes to want this device, the sheet gives way
 * @property {boolean} hasTelevision whether it can send the tutorial there
 */

/** After giving way, it opens where it was. @param {number} edition @param {Learner} learner */
export async function openTutorial(edition, { isWanted, hasTelevision }) {
  const tutorial = await load(`/api/tutorial/${edition}`);
  if (!tutorial) return;
  /** @type {ReturnType<typeof sessionValue<number>>} */
  const stoppedAt = sessionValue("tutorial");
  const scenes = timed(tutorial);
  const show = slides(scenes, stoppedAt.read() ?? 0);
  stoppedAt.write(null);
  let wasWanted = isWanted();
  function follow() {
    const givesWay = isWanted() && !wasWanted;
    wasWanted = isWanted();
    if (givesWay && show.scene()) stoppedAt.write(show.index);
    if (givesWay) queueMicrotask(closeSheet);
    show.follow();
  }
  /** @param {number} to @param {string} label @param {string} sign */
  const step = (to, label, sign) => {
    const props = { disabled: !scenes[to], "data-repeats": true, "aria-label": label };
    return h("button", { ...props, onclick: () => show.goTo(to) }, sign);
  };
  function toTelevision() {
    closeSheet();
    send("/api/show", { show: "tutorial", edition: /** @type {1 | 2} */ (edition) });
  }
  const content = () => {
    const scene = show.scene() ?? scenes[scenes.length - 1];
    const isLast = scene.number === scenes.length - 1;
    const { course, lesson } = staging(tutorial, scene);
    const buttons = [
      step(scene.number - 1, t("review.step_back"), "‹"),
      step(scene.number + 1, t("review.step_forward"), "›"),
      hasTelevision && h("button", { onclick: toTelevision }, t("tutorial.on_television")),
      h("button.primary", { onclick: closeSheet }, t(isLast ? "help.done" : "recap.skip")),
    ];
    return h(
      ".stack.tutorial",
      { "data-play-goes-on": true },
      course,
      lesson,
      h(".row.fill.wrap", buttons),
    );
  };
  openSheet(t("tutorial.title"), content, { wide: true, follow });
}

/** @type {Learner} */
export const AT_THE_TABLE = { isWanted: () => state().offers.length > 0, hasTelevision: true };
/** @type {Learner} */
export const ON_A_PHONE = { isWanted: () => !!state().seat?.may_act, hasTelevision: false };

/** @param {number} edition @param {Learner} learner */
export const tutorialButton = (edition, learner) =>
  h(
    "button.teach-me",
    { onclick: () => openTutorial(edition, learner) },
    symbol("play"),
    t("tutorial.open"),
  );
