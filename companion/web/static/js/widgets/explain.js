// Tap a figure to be told what it means. Figures on buttons need the "explain" mode of the help.

import { draw, h, redraw } from "../core/dom.js";
import { capital, t } from "../core/language.js";

const MARGIN = 8; // px between a tip and its figure, or the screen's edge

/** @type {{words: string, box: DOMRect} | null} */
let tip = null;
let explaining = false;

/**
 * Something with a number in it, and the sentence that explains it.
 * @param {string} selector
 * @param {string} explanation
 * @param {unknown[]} children the first may be its properties
 */
export function figure(selector, explanation, ...children) {
  const node = h(selector, ...children);
  node.props["data-explain"] = capital(explanation);
  return node;
}

/** @param {Element | null | undefined} element */
function explain(element) {
  const words = element?.getAttribute("data-explain");
  tip = element && words ? { words, box: element.getBoundingClientRect() } : null;
  drawTip();
}

export const closeTip = () => tip && explain(null);

/** @param {boolean} on */
export function setExplaining(on) {
  explaining = on;
  tip = null;
  document.documentElement.classList.toggle("explaining", on);
  redraw();
}

/** It lies over the page, so that no tap makes a move. */
function veil() {
  /** @param {MouseEvent} event */
  const onclick = ({ clientX, clientY, target, currentTarget }) => {
    const under = document.elementsFromPoint(clientX, clientY);
    const found = under.map((one) => one.closest("[data-explain]")).find(Boolean);
    if (found && target === currentTarget) explain(found);
    else setExplaining(false);
  };
  const done = h("button", t("help.done"));
  return h(".veil", { onclick }, h("p.message.row", t("help.tap_a_figure"), done));
}

export function drawTip() {
  const layer = /** @type {HTMLElement} */ (document.getElementById("tip"));
  const words = tip && h("p.tip", { role: "status", onclick: closeTip }, tip.words);
  draw(layer, explaining && veil(), words);
  const bubble = /** @type {HTMLElement | null} */ (layer.querySelector(".tip"));
  if (!tip || !bubble) return;
  const { box } = tip;
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.min(box.left + (box.width - width) / 2, innerWidth - width - MARGIN);
  const above = box.top - height - MARGIN;
  const top = above > MARGIN ? above : Math.min(box.bottom + MARGIN, innerHeight - height);
  bubble.style.cssText = `left: ${Math.max(left, MARGIN)}px; top: ${top}px`;
}

/** @param {Event} event */
export function figureAt(event) {
  const target = /** @type {Element} */ (event.target);
  return target.isConnected ? target.closest("[data-explain]") : null;
}

export function listenForFigures() {
  addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (explaining) return;
    const found = figureAt(event);
    const button = /** @type {HTMLElement | null} */ (target.closest("button:not(.person), a"));
    explain(button && (button !== found || button.onclick) ? null : found);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && setExplaining(false));
  addEventListener("scroll", closeTip, { capture: true });
}
