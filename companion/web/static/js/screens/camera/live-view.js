// The camera's picture, with what it reads. Dragging over it marks the landing area.

import { changing, h, redraw } from "../../core/dom.js";
import { say, t, term } from "../../core/language.js";
import { state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { badge, faceName } from "../../widgets/pieces.js";

/** @import { DieInView, LookView, MarkArea, Message } from "../../core/api.js" */
/** @typedef {{from: number[], to: number[]}} Drag */

/** As shares of the picture. @param {PointerEvent} event */
function pointed({ currentTarget, clientX, clientY }) {
  const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  const shares = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  return shares.map((share) => Math.max(0, Math.min(1, share)));
}

/** @param {Drag} drag @returns {MarkArea["area"]} */
const dragged = ({ from: [x, y], to: [toX, toY] }) => [
  Math.min(x, toX),
  Math.min(y, toY),
  Math.max(x, toX),
  Math.max(y, toY),
];

/** @param {LookView} seen @param {MarkArea["area"]} area */
async function markArea(seen, area) {
  if (await send("/api/teach/area", { area })) seen.area = area;
}

/** @param {DieInView} die */
const found = (die) =>
  h(
    ".found",
    { style: `left:${die.x * 100}%;top:calc(${die.y * 100}% + ${die.edge * 45}vw)` },
    badge(die.camel, faceName(die) + (die.sure ? "" : "?")),
  );

/** @param {[string, Message | null]} advice */
const advised = ([what, fault]) =>
  h("li", { class: fault ? "trouble" : "gain" }, fault ? say(fault) : `✓ ${term("good", what)}`);

/** Gives the function that draws it. */
export function liveView() {
  /** @type {Drag | null} */
  let drag = null;
  const drop = changing(() => {
    drag = null;
  });

  /** @param {LookView} seen */
  const handlers = (seen) => ({
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      drag = { from: pointed(event), to: pointed(event) };
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      if (!drag) return;
      drag.to = pointed(event);
      redraw();
    },
    onpointercancel: drop,
    async onpointerup() {
      const area = drag && dragged(drag);
      if (area && area[2] - area[0] > 0.02) await markArea(seen, area);
      drop();
    },
  });

  /** @param {LookView} seen @param {string} picture */
  return (seen, picture) => {
    const [left, top, right, bottom] = (drag ? dragged(drag) : seen.area).map(
      (share) => share * 100,
    );
    const refocus = { onclick: () => send("/api/camera/refocus", {}) };
    return h(
      "section.panel.stack",
      h("ul.advice", Object.entries(seen.advice_messages).map(advised)),
      h(
        ".view",
        handlers(seen),
        h("img", { src: picture, alt: t("camera.view"), draggable: "false" }),
        h(".area", {
          style: `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%`,
        }),
        seen.dice.map(found),
      ),
      h("p.faint", t("camera.drag")),
      h(
        ".row.wrap",
        h("button", { onclick: () => markArea(seen, [0, 0, 1, 1]) }, t("camera.whole")),
        ["pi", "usb"].includes(state().health.camera.kind) &&
          h("button", refocus, t("camera.refocus")),
      ),
    );
  };
}
