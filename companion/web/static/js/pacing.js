// The podium waits a moment after the last card. The table sets the pace for every screen.

import { state } from "./live.js";

/** The live game as far as the ceremony has shown it. */
export function shownGame() {
  const { game, ceremony } = state();
  return game && ceremony ? { ...game, scored: false } : game;
}
