// Keeps the screen on. Over plain HTTP a browser has no Wake Lock, but stays awake for a video:
// Safari if it has sound and does not loop, and Chromium also if it fills the screen.

import { preferences } from "./preferences.js";

const REWIND_AT = 15; // seconds, of its 30

const video = Object.assign(document.createElement("video"), {
  className: "awake",
  preload: "none",
  src: "/static/awake.mp4", // black, with a silent sound track
  playsInline: true,
});
let [byDefault, isNeeded, maySound] = [false, false, false];

export const wantsToStayAwake = () => preferences.awake ?? byDefault;

function tend() {
  if (!isNeeded || !wantsToStayAwake() || document.hidden) return video.pause();
  video.muted = !maySound;
  if (!video.paused) return;
  video.play().catch(() => {
    maySound = false; // until the next tap
  });
}

/** Call it after each drawing. @param {boolean} needed */
export function stayAwake(needed) {
  isNeeded = needed;
  tend();
}

/** @param {boolean} unlessToldOtherwise */
export function listenForWaking(unlessToldOtherwise) {
  byDefault = unlessToldOtherwise;
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_AT) video.currentTime = 0;
  });
  const touched = () => {
    maySound = true;
    tend();
  };
  addEventListener("click", touched);
  addEventListener("keyup", touched);
  document.addEventListener("visibilitychange", tend);
}
