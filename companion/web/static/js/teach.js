// @ts-nocheck
// Aiming the camera, marking the landing area, and teaching it unusual dice.

import { badge } from "./art.js";
import { changing, h, redraw } from "./dom.js";
import { live } from "./live.js";
import { ask, attempt, remove } from "./requests.js";
import { unlockButton } from "./lock.js";
import { pageHeader, saveReport } from "./menu.js";
import { confirmSheet, pick } from "./sheet.js";
import { capital } from "./text.js";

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
    if (refusal) [seen, problem] = [null, refusal.error ?? "the table did not answer"];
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
  h("img", { src: picture, alt: "What the camera sees", draggable: "false" }),
  h(".area", { style: `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%` }),
  seen.dice.map((die) =>
    h(".found", { style: `left:${die.x * 100}%;top:calc(${die.y * 100}% + ${die.edge * 45}vw)` },
      badge(die.camel, `${die.camel} ${die.value}${die.sure ? "" : "?"}`))));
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
    h("p.faint", "If two dice have each other's names, tap both."),
  ];
}

async function keep(anyway) {
  if (await attempt("/api/teach/keep", { even_if_worse: anyway })) location.hash = "";
}

function lesson() {
  const { step, steps, instruction, verdict, worse, edition, taught } = seen;
  const untaught = () => confirmSheet("Forget the teach-in?", "The dice will be read as they come out of the box.", "Forget", () => remove("/api/teach"));
  if (!live.state.teaching && !step) {
    return h("section.panel.stack",
      h("h2", "Teach-in"),
      h("p.faint", taught ? "These dice have been taught already." : "Needed only for unusual dice or light.", " While it lasts, the camera offers no rolls."),
      h(".row.wrap",
        h("button.primary", { onclick: () => begin(edition) }, "Start the teach-in"),
        taught && h("button", { onclick: untaught }, "Forget the teach-in")));
  }
  return h("section.panel.stack",
    h("h2", `Teach-in${step < steps ? ` · picture ${step + 1} of ${steps}` : ""}`),
    live.state.teaching && h("p.faint", "The camera offers no rolls until this ends."),
    !step && pick("Edition", [[1, "First"], [2, "Second"]], edition, begin),
    h("p.move", instruction),
    shots(),
    verdict && h("p.verdict", { role: "status" }, verdict, worse && " The present profile reads these dice better."),
    h(".row.wrap",
      !verdict && live.state.health.camera.kind === "demo" && h("button", { onclick: () => attempt("/api/teach/lay-out", {}) }, "Lay them out for me"),
      verdict
        ? h("button.primary", { onclick: () => keep(worse) }, worse ? "Replace it anyway" : "Keep this profile")
        : h("button.primary", { onclick: () => attempt("/api/teach/take", {}) }, "Take the picture"),
      step > 0 && h("button", { onclick: () => begin(edition) }, "Start again"),
      h("button", { onclick: stop }, "Stop")));
}

function corrections() {
  const forget = () => confirmSheet("Forget the corrections?", "Their pictures are deleted too.", "Forget", () => remove("/api/corrections"));
  return h("section.panel.stack",
    h("h2", `Corrected rolls: ${seen.corrections}`),
    h(".row.wrap",
      h("button", { onclick: saveReport }, "Save a problem report"),
      h("button", { onclick: forget, disabled: !seen.corrections }, "Forget corrections")),
    h("p.faint", "A report is a zip file of the last rolls, to send to whoever looks into a misreading."));
}

export const cameraScreen = () => [
  pageHeader("Camera and dice"),
  h("main.page.columns.camera", { key: "camera" },
    problem && h(".row", h("p.problem.grow", `${capital(problem)}.`), relook && unlockButton(relook)),
    seen && picture && [
      h("section.panel.stack",
        liveView(),
        h("ul.advice", Object.entries(seen.advice).map(([what, fault]) =>
          h("li", { class: fault ? "trouble" : "gain" }, fault ?? `✓ ${capital(what)} is good`))),
        h("p.faint", "Drag over the picture to mark where dice land. Dice outside it, as on their tents, are ignored."),
        h(".row.wrap",
          h("button", { onclick: () => markArea([0, 0, 1, 1]) }, "Use the whole picture"),
          ["pi", "usb"].includes(live.state.health.camera.kind) && h("button", { onclick: () => attempt("/api/camera/refocus", {}) }, "Refocus"))),
      h(".stack", lesson(), corrections()),
    ]),
];
