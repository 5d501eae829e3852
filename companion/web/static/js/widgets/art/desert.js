// The scenery behind the track: by day in the light theme, and at dusk in the dark one.

import { h } from "../../core/dom.js";
import { range } from "../../core/range.js";

/** @param {string} kind @param {string} d */
const shape = (kind, d) => h(`path.${kind}`, { d });

/** @param {number[]} place x, y and scale @param {unknown[]} parts */
const at = ([x, y, scale], ...parts) =>
  h("g", { transform: `translate(${x} ${y}) scale(${scale})` }, parts);

const courses = range(1, 7).map((n) => `M${-n * 13} ${n * 12.5 - 100}H${n * 3.2}`);
const PYRAMID = [
  shape("cast", "M26 0L104 0L170 5H-20Z"),
  shape("lit", "M0-100L-104 0H26Z"),
  shape("shaded", "M0-100L26 0H104Z"),
  shape("masonry", courses.join("")),
  shape("cap", "M0-100L-13-87.5H13Z"),
];

const PALM = [
  shape("trunk", "M-4 0C-2-30 1-55 9-78L14-77C8-54 6-30 6 0Z"),
  shape(
    "frond",
    "M11-78C-8-92-30-84-38-62C-24-75-8-79 11-78ZM11-78C2-102-18-106-32-98C-14-97-2-90 11-78ZM11-78C12-102 28-112 44-106C30-101 19-92 11-78ZM11-78C30-95 52-88 60-68C46-79 30-82 11-78ZM11-78C28-76 40-62 39-44C33-59 24-70 11-78ZM11-78C-6-74-17-61-16-44C-10-59-2-69 11-78Z",
  ),
  shape("trunk", "M7-77a4 4 0 1 0 .1 0ZM15-76a4 4 0 1 0 .1 0Z"),
];

const TENT = [
  shape("pole", "M0-46V-64"),
  shape("awning", "M0-64L15-59.5L0-55Z"),
  shape("canvas", "M0-48Q-14-30-40-22L-36 0H36L40-22Q14-30 0-48Z"),
  shape("awning", "M0-48Q-10-30-24-22H-9ZM0-48Q10-30 24-22H9Z"),
  shape("awning", "M-40-22H40L39-17H-39Z"),
  shape("opening", "M0-17Q-3-6-11 0H11Q3-6 0-17Z"),
];

const CLOUD = shape("cloud", "M-60 0Q-62-14-42-14Q-36-32-12-26Q4-42 24-22Q48-26 50-10Q66-10 64 0Z");
const BIRD = shape("bird", "M-10 0Q-5-6 0 0Q5-6 10 0");
const stars = range(1, 46).map((n) => `M${(n * 379) % 1600} ${(n * n * 37) % 150}h.1`);

const SCENE = [
  shape("stars", stars.join("")),
  h("circle.halo", { cx: 1190, cy: 118, r: 74 }),
  h("circle.halo", { cx: 1190, cy: 118, r: 56 }),
  h("circle.sun", { cx: 1190, cy: 118, r: 40 }),
  [
    [250, 92, 1],
    [930, 70, 0.75],
    [1400, 104, 0.9],
  ].map((place) => at(place, CLOUD)),
  [
    [1040, 104, 0.9],
    [1068, 92, 0.7],
    [470, 96, 0.7],
  ].map((place) => at(place, BIRD)),
  shape("far", "M0 214Q130 170 300 200T620 196T980 204T1320 190T1600 184V300H0Z"),
  [
    [870, 232, 0.82],
    [700, 240, 1.42],
    [548, 240, 0.58],
  ].map((place) => at(place, PYRAMID)),
  shape("middle", "M0 238Q170 204 380 234T800 240T1180 230T1600 222V300H0Z"),
  shape("water", "M150 250Q170 238 250 240T352 250Q330 259 250 259T150 250Z"),
  [
    [150, 248, 1.05],
    [198, 242, 0.72],
    [340, 246, 0.88],
    [1490, 244, 0.95],
  ].map((place) => at(place, PALM)),
  [
    [1270, 244, 0.8],
    [1350, 248, 1],
    [1424, 244, 0.72],
  ].map((place) => at(place, TENT)),
  shape("near", "M0 268Q220 252 460 264T940 262T1600 260V300H0Z"),
  shape("ripple", "M420 280q22-5 44 0M760 278q26-5 52 0M1080 279q22-5 44 0M90 282q22-5 44 0"),
];

const DESERT = h(
  "svg.desert",
  { viewBox: "0 0 1600 300", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
  SCENE,
);

export const desert = () => DESERT;
