// @ts-nocheck
// Aiming the camera, marking the landing area, and teaching it unusual dice.

import { changing, h, redraw } from "./dom.js";
import { say, sentence, t, term } from "./language.js";
import { live } from "./live.js";
import { ask, attempt, remove } from "./requests.js";
import { unlockButton } from "./lock.js";
import { pageHeader, saveReport } from "./menu.js";
import { confirmSheet, pick } from "./sheet.js";
import { badge, faceName } from "./pieces.js";

const BETWEEN_LOOKS = 350; // ms
let seen, problem, picture, drag, swapping;
let relook = null; // set while the page lacks the PIN
let begunHere = false;

async function lookOnce() {
  seen = await ask("/api/teach/look", {});
  const old = picture;
  picture = URL.createObjectURL(await (await fetch("/api/camera.jpg")).blob());
  problem = null;
  URL.revokeObjectURL(old);
}

const stop = () => attempt("/api/teach/stop", {});

async function begin(edition) {
  begunHere = !!(await attempt("/api/teach/restart", { edition }));
}

export async function enterCamera(_, left) {
  seen = problem = drag = swapping = null;
  begunHere = false;
  left.onabort = () => begunHere && live.state.teaching && stop();
  while (!left.aborted) {
    let refusal = null;
    if (!document.hidden) await lookOnce().catch((error) => (refusal = error));
    if (refusal) [seen, problem] = [null, refusal.message ?? { code: "page.no_answer" }];
    relook = refusal?.code === "pin" && (() => enterCamera(_, left));
    redraw();
    if (relook) return;
    await new Promise((resume) => setTimeout(resume, BETWEEN_LOOKS));
  }
}

function pointed(event) {
  const box = event.currentTarget.getBoundingClientRect();
  const within = (share) => Math.max(0, Math.min(1, share));
  return [within((event.clientX - box.left) / box.width), within((event.clientY - box.top) / box.height)];
}

const dragged = ({ from, to }) =>
  [Math.min(from[0], to[0]), Math.min(from[1], to[1]), Math.max(from[0], to[0]), Math.max(from[1], to[1])];

const markArea = (area) => attempt("/api/teach/area", { area }).then((done) => done && (seen.area = area));

function liveView() {
  const [left, top, right, bottom] = (drag ? dragged(drag) : seen.area).map((share) => share * 100);
  return h(".view", {
    onpointerdown: (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      drag = { from: pointed(event), to: pointed(event) };
    },
    onpointermove: (event) => drag && changing(() => (drag.to = pointed(event)))(),
    onpointercancel: changing(() => (drag = null)),
    onpointerup: async () => {
      const area = drag && dragged(drag);
      if (area && area[2] - area[0] > 0.02) await markArea(area);
      changing(() => (drag = null))();
    },
  },
  h("img", { src: picture, alt: t("camera.view"), draggable: "false" }),
  h(".area", { style: `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%` }),
  seen.dice.map((die) =>
    h(".found", { style: `left:${die.x * 100}%;top:calc(${die.y * 100}% + ${die.edge * 45}vw)` },
      badge(die.camel, faceName(die) + (die.sure ? "" : "?")))));
}

function shots() {
  const choose = (camel) => async () => {
    const one = swapping;
    swapping = one ? null : camel;
    if (one && one !== camel) await attempt("/api/teach/swap", { one, other: camel });
    redraw();
  };
  const camels = [...new Set(seen.shots.map((shot) => shot.camel))];
  return camels.length > 0 && [
    h(".shots", camels.map((camel) =>
      h("button.plain", { onclick: choose(camel), "aria-pressed": swapping === camel },
        seen.shots.map((shot, index) => shot.camel === camel && h("img", { src: `/api/teach/${index}.jpg?${shot.x}`, alt: "" })),
        badge(camel)))),
    h("p.faint", t("teach.swap")),
  ];
}

async function keep(anyway) {
  if (await attempt("/api/teach/keep", { even_if_worse: anyway })) location.hash = "";
}

function lesson() {
  const { step, steps, worse, edition, taught } = seen;
  const verdict = seen.verdict_messages.map(sentence).join(" ");
  const untaught = () => confirmSheet(t("teach.forget_title"), t("teach.forget_how"), t("teach.do_forget"), () => remove("/api/teach"));
  if (!live.state.teaching && !step) {
    return h("section.panel.stack",
      h("h2", t("teach.title")),
      h("p.faint", t(taught ? "teach.taught" : "teach.why"), " ", t("teach.no_rolls")),
      h(".row.wrap",
        h("button.primary", { onclick: () => begin(edition) }, t("teach.start")),
        taught && h("button", { onclick: untaught }, t("teach.forget"))));
  }
  return h("section.panel.stack",
    h("h2", step < steps ? t("teach.step", { step: step + 1, steps }) : t("teach.title")),
    live.state.teaching && h("p.faint", t("teach.no_rolls")),
    !step && pick(t("start.edition"), [[1, t("start.first")], [2, t("start.second")]], edition, begin),
    h("p.move", say(seen.instruction_message)),
    shots(),
    verdict && h("p.verdict", { role: "status" }, verdict, worse && ` ${t("teach.worse")}`),
    h(".row.wrap",
      !verdict && live.state.health.camera.kind === "demo" && h("button", { onclick: () => attempt("/api/teach/lay-out", {}) }, t("teach.lay_out")),
      verdict
        ? h("button.primary", { onclick: () => keep(worse) }, t(worse ? "teach.replace" : "teach.keep"))
        : h("button.primary", { onclick: () => attempt("/api/teach/take", {}) }, t("teach.take")),
      step > 0 && h("button", { onclick: () => begin(edition) }, t("page.start_again")),
      h("button", { onclick: stop }, t("teach.stop"))));
}

function corrections() {
  const forget = () => confirmSheet(t("camera.forget_title"), t("camera.forget_how"), t("teach.do_forget"), () => remove("/api/corrections"));
  return h("section.panel.stack",
    h("h2", t("camera.corrections", { number: seen.corrections })),
    h(".row.wrap",
      h("button", { onclick: saveReport }, t("camera.report")),
      h("button", { onclick: forget, disabled: !seen.corrections }, t("camera.forget"))),
    h("p.faint", t("camera.report_what")));
}

export const cameraScreen = () => [
  pageHeader(t("camera.title")),
  h("main.page.columns.camera", { key: "camera" },
    problem && h(".row", h("p.problem.grow", sentence(problem)), relook && unlockButton(relook)),
    seen && picture && [
      h("section.panel.stack",
        liveView(),
        h("ul.advice", Object.entries(seen.advice_messages).map(([what, fault]) =>
          h("li", { class: fault ? "trouble" : "gain" }, fault ? say(fault) : `✓ ${term("good", what)}`))),
        h("p.faint", t("camera.drag")),
        h(".row.wrap",
          h("button", { onclick: () => markArea([0, 0, 1, 1]) }, t("camera.whole")),
          ["pi", "usb"].includes(live.state.health.camera.kind) && h("button", { onclick: () => attempt("/api/camera/refocus", {}) }, t("camera.refocus")))),
      h(".stack", lesson(), corrections()),
    ]),
];
