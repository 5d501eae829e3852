// Past games: where a group looks itself up, and the host keeps house.

import { h, redraw } from "../../core/dom.js";
import { dated, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { load, remove } from "../../core/requests.js";
import { openEveryone } from "../../settings/names.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { binPanel } from "./bin.js";
import { fairnessPanel, recordsPanel, standingsPanel } from "./figures.js";
import { filesPanel } from "./files.js";
import { gameInBrief, whoPlayed } from "./game-row.js";

/** @import { BinView, Games, Summary } from "../../core/api.js" */
/** @import { OpenScreen } from "../../core/screen.js" */
/** @import { Visitor } from "./pages.js" */

/** @param {Summary} game @param {(() => unknown) | false} changed if it may be deleted */
function gameRow(game, changed) {
  const { id, started, camel, demo } = game;
  const [when, isLive] = [dated(started), id === state().game_id];
  const erase = async () => (await remove(`/api/games/${id}`)) && changed && changed();
  const how = t("history.delete_how", { who: whoPlayed(game) });
  const onclick = () =>
    confirmSheet(t("history.delete_title", { when }), how, t("page.delete"), erase);
  return h(
    "li.row",
    { key: id },
    h("a.grow", { href: `#game/${id}` }, gameInBrief(game)),
    demo && h("span.tag", t("history.demo")),
    isLive && h("span.tag", t("history.on_table")),
    changed &&
      (!isLive || camel) &&
      h("button", { onclick, "aria-label": `${t("page.delete")}: ${when}` }, t("page.delete")),
  );
}

/** @param {Visitor} visitor @returns {OpenScreen} */
export function openHistory({ header, keepsHouse }) {
  const chosen = { isAllTime: false, player: /** @type {string | null} */ (null) };
  /** @type {Games | null} */
  let found = null;
  /** @type {BinView | null} */
  let bin = null;
  const files = filesPanel(refresh);

  /** @param {number} skip @returns {Promise<Games | null>} */
  const games = (skip) =>
    chosen.player === null
      ? load(`/api/games?skip=${skip}`)
      : load(`/api/games?skip=${skip}&player=${encodeURIComponent(chosen.player)}`);

  async function refresh() {
    const isFirst = !found;
    [found, bin] = await Promise.all([games(0), keepsHouse ? load("/api/bin?skip=0") : null]);
    if (isFirst) chosen.isAllTime = !found?.evening?.is_tonight;
    redraw();
  }

  /** @param {string | null} player */
  async function choose(player) {
    chosen.player = player;
    await refresh();
    document.querySelector(".games")?.scrollIntoView();
  }

  async function moreGames() {
    const more = await games(found?.games.length ?? 0);
    found?.games.push(...(more?.games ?? []));
    redraw();
  }

  async function moreOfTheBin() {
    const more = await load(`/api/bin?skip=${bin?.games.length ?? 0}`);
    bin?.games.push(...(more?.games ?? []));
    redraw();
  }

  /** @param {Games} page */
  const list = ({ games: shown, count }) =>
    h(
      "section.panel.stack.games",
      h(
        ".row.apart",
        h(
          "h2",
          chosen.player === null
            ? t("history.count", { count })
            : t("history.count_of", { count, player: chosen.player }),
        ),
        chosen.player !== null &&
          h("button", { onclick: () => choose(null) }, t("history.everyone")),
      ),
      h(
        "ol.log",
        shown.map((game) => gameRow(game, keepsHouse && refresh)),
      ),
      shown.length < count && h("button", { onclick: moreGames }, t("history.older")),
    );

  function elements() {
    const binned = !!bin?.count && binPanel(bin, refresh, moreOfTheBin);
    const names =
      keepsHouse && h("button", { onclick: () => openEveryone(refresh) }, t("people.names"));
    const columns = found && [
      h(
        ".stack",
        standingsPanel(found, chosen, { choose, names }),
        recordsPanel(found.records),
        fairnessPanel(found.fairness),
      ),
      h(".stack", list(found), keepsHouse && files(), binned),
    ];
    return [header(t("history.title")), h("main.page.columns", { key: "history" }, columns)];
  }

  refresh();
  return { elements };
}
