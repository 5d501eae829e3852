// The result as one picture, for the group's chat.

import { draw } from "../core/dom.js";
import { dated, listed, number, pounds, say, t } from "../core/language.js";
import { camel } from "../widgets/art/camel.js";
import { desert } from "../widgets/art/desert.js";
import { token } from "../widgets/pieces.js";
import { verdict } from "../widgets/podium.js";

/** @import { Award, Finisher, GameView, Recap, Replay } from "../core/api.js" */
/** @import { Looks } from "../widgets/pieces.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const [WIDTH, SCENE, HEAD, ROW, FOOT, MARGIN] = [1080, 400, 190, 112, 90, 56]; // px
const [PAPER, STRIPE, INK, FAINT, GOLD] = ["#fffaf0", "#f6ebd3", "#33230f", "#6b5637", "#ffd257"];

/**
 * Paints one of the page's drawings, in the colours that the style sheets give it.
 * @param {Pen} pen
 * @param {unknown} drawing
 * @param {number[]} box left, top, width and height
 */
function stamp(pen, drawing, [left, top, width, height]) {
  const easel = Object.assign(document.createElement("div"), { className: "easel" });
  easel.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px;font-size:${height / 1.4}px`;
  draw(document.body.appendChild(easel), drawing);
  for (const disc of easel.querySelectorAll(".token")) {
    pen.fillStyle = getComputedStyle(disc).backgroundColor;
    pen.beginPath();
    pen.arc(left + width / 2, top + height / 2, height / 2, 0, 2 * Math.PI);
    pen.fill();
  }
  for (const path of easel.querySelectorAll("path")) {
    const { fill, fillRule, stroke, strokeWidth, opacity } = getComputedStyle(path);
    const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = path.getScreenCTM() ?? {};
    const outline = new Path2D(`${path.getAttribute("d")}`);
    pen.save();
    pen.setTransform(a, b, c, d, e, f);
    Object.assign(pen, {
      fillStyle: fill,
      strokeStyle: stroke,
      lineJoin: "round",
      lineCap: "round",
    });
    Object.assign(pen, { lineWidth: Number.parseFloat(strokeWidth), globalAlpha: Number(opacity) });
    if (fill !== "none") pen.fill(outline, /** @type {CanvasFillRule} */ (fillRule));
    if (stroke !== "none") pen.stroke(outline);
    pen.restore();
  }
  easel.remove();
}

/**
 * Words that are too long for their room are written smaller.
 * @param {Pen} pen
 * @param {string} words
 * @param {{x: number, y: number, room: number, size: number, ink?: string, align?: CanvasTextAlign}} how
 */
function write(pen, words, { x, y, room, size, ink = INK, align = "left" }) {
  /** @param {number} px */
  const font = (px) =>
    `${ink === INK ? 800 : 500} ${px}px ${getComputedStyle(document.body).fontFamily}`;
  pen.font = font(size);
  pen.font = font(size * Math.min(1, Math.max(0.6, room / pen.measureText(words).width)));
  Object.assign(pen, { fillStyle: ink, textAlign: align, textBaseline: "middle" });
  pen.fillText(words, x, y, room);
}

/** @param {Pen} pen @param {string} colour @param {number} top @param {number} height */
function band(pen, colour, top, height) {
  pen.fillStyle = colour;
  pen.fillRect(0, top, WIDTH, height);
}

/** The camels in the order in which they finished. @param {Pen} pen @param {string[]} ranking */
function finish(pen, [first, ...others]) {
  const sky = pen.createLinearGradient(0, 0, 0, SCENE);
  const colours = getComputedStyle(document.documentElement);
  for (const [n, name] of ["top", "middle", "low"].entries()) {
    sky.addColorStop(0.35 * n, colours.getPropertyValue(`--sky-${name}`).trim());
  }
  pen.fillStyle = sky;
  pen.fillRect(0, 0, WIDTH, SCENE);
  stamp(pen, desert(), [0, 0, WIDTH, SCENE]);
  for (const [n, name] of others.entries())
    stamp(pen, camel(name), [540 - 170 * n, SCENE - 140, 150, 126]);
  stamp(pen, camel(first, true), [730, SCENE - 266, 300, 252]);
}

/** @param {Pen} pen @param {Finisher} finisher @param {number} top @param {Looks} looks @param {Award} [award] */
function line(pen, { name, place, money }, top, looks, award) {
  const [y, x, room] = [top + ROW / 2, MARGIN + 150, WIDTH - 2 * MARGIN - 290];
  write(pen, number(place), { x: MARGIN, y, room: 50, size: 44, ink: FAINT });
  stamp(pen, token(name, looks), [MARGIN + 54, y - 38, 76, 76]);
  write(pen, listed([name]), { x, y: y - (award ? 20 : 0), room, size: 44 });
  const earned = award && `${say(award.title_message)} · ${say(award.message)}`;
  if (earned) write(pen, earned, { x, y: y + 26, room, size: 28, ink: FAINT });
  write(pen, pounds(money), { x: WIDTH - MARGIN, y, room: 130, size: 56, align: "right" });
}

/** @param {GameView} result @param {Replay} replay @param {Recap | null} recap @returns {Promise<Blob | null>} */
export function poster(result, { looks, started }, recap) {
  const { standings, ranking } = result;
  const height = SCENE + HEAD + ROW * standings.length + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const middle = /** @type {const} */ ({ x: WIDTH / 2, room: WIDTH - 2 * MARGIN, align: "center" });
  finish(pen, ranking);
  band(pen, PAPER, SCENE, height);
  band(pen, GOLD, SCENE, HEAD - 20);
  write(pen, verdict(result), { ...middle, y: SCENE + HEAD / 2 - 10, size: 76 });
  for (const [n, finisher] of standings.entries()) {
    const top = SCENE + HEAD + ROW * n;
    if (n % 2) band(pen, STRIPE, top, ROW);
    line(pen, finisher, top, looks, recap?.awards[finisher.name]);
  }
  const foot = [t("page.title"), started && dated(started)].filter(Boolean).join(" · ");
  write(pen, foot, { ...middle, y: height - FOOT / 2, size: 28, ink: FAINT });
  return new Promise((done) => canvas.toBlob(done));
}
