// Scenes that follow one another. It goes on only while something calls `follow`.

import { redraw } from "../core/dom.js";
import { state } from "../core/live.js";

/** @template {{time: number}} Scene @param {Scene[]} scenes each with its length in ms */
export function slides(scenes, first = 0) {
  let timer = 0;
  const show = {
    index: first,
    count: scenes.length,
    /** @returns {Scene | undefined} none once it is over */
    scene: () => scenes[show.index],
    /** @param {number} index */
    goTo(index) {
      clearTimeout(timer);
      [show.index, timer] = [index, 0];
      redraw();
    },
    follow() {
      const scene = show.scene();
      if (scene && !timer) timer = setTimeout(show.goTo, scene.time, show.index + 1);
    },
  };
  return show;
}

/**
 * Plays the table's show of this kind once, from when its scenes have come.
 * @template {{time: number}} Scene
 * @param {"recap" | "tutorial"} kind
 * @param {() => Scene[] | null} scenes
 */
export function tablesShow(kind, scenes) {
  /** @type {{token: string, slides: ReturnType<typeof slides<Scene>>} | null} */
  let playing = null;
  return {
    scene: () => playing?.slides.scene(),
    follow() {
      const { show } = state();
      if (playing?.token !== show?.token) playing = null;
      const ready = !playing && show?.kind === kind && scenes();
      if (ready) playing = { token: show.token, slides: slides(ready) };
      playing?.slides.follow();
    },
  };
}
