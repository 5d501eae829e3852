// The screen that the game is played on, at the table.

import { icon } from "./art/symbols.js";
import { bets } from "./bets.js";
import { finale } from "./ceremony.js";
import { h } from "./dom.js";
import { doorButton } from "./door.js";
import { headline, liveTrack } from "./headline.js";
import { helpButton } from "./help.js";
import { hintsButton } from "./hints.js";
import { t } from "./language.js";
import { state } from "./live.js";
import { menuButton } from "./menu.js";
import { piles } from "./piles.js";
import { players } from "./players.js";
import { results } from "./podium.js";
import { send } from "./requests.js";
import { stage } from "./stage.js";

/** @import { GameView } from "./api.js" */

/** @param {GameView} game */
function header(game) {
  /** @param {"undo" | "redo"} name @param {boolean} enabled @param {string} label */
  const tool = (name, enabled, label) =>
    h(
      `button.tool.${name}`,
      { onclick: () => send(`/api/${name}`), disabled: !enabled, "aria-label": label },
      icon(name),
    );
  return h(
    "header.top.at-table",
    headline(game),
    doorButton(),
    hintsButton(),
    tool("undo", state().can_undo, t("table.undo")),
    tool("redo", state().can_redo, t("table.redo")),
    helpButton(),
    menuButton(),
  );
}

/** @param {GameView} game */
function panels(game) {
  if (!game.over) return [stage(), bets(), players(game)];
  return [finale(game), game.scored ? results(game) : [piles(game), players(game)]];
}

/** @param {GameView} game */
export function tableScreen(game) {
  const raceOnly = !game.players.length && !game.flagged.length;
  const kind = game.scored ? "scored" : raceOnly && "race-only";
  return [
    header(game),
    h(
      "main.table",
      { key: "table", class: kind, "data-live": true },
      liveTrack(game),
      panels(game),
    ),
  ];
}
