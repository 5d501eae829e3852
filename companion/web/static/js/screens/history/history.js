// Past games: the list and the bin, with the figures beside them.

import { h, redraw } from "../../core/dom.js";
import { dated, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { load, remove } from "../../core/requests.js";
import { pageHeader } from "../../settings/table-menu.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { binPanel } from "./bin.js";
import { fairness, leaderboard } from "./figures.js";
import { filesPanel } from "./files.js";
import { gameInBrief, whoPlayed } from "./game-row.js";

/** @import { BinView, Games, Summary } from "../../core/api.js" */
/** @import { Opener } from "../../core/screen.js" */

/** @param {Summary} game @param {() => unknown} changed */
function gameRow(game, changed) {
  const { id, started, camel, demo } = game;
  const [when, isLive] = [dated(started), id === state().game_id];
  const erase = async () => (await remove(`/api/games/${id}`)) && changed();
  const how = t("history.delete_how", { who: whoPlayed(game) });
  const onclick = () =>
    confirmSheet(t("history.delete_title", { when }), how, t("page.delete"), erase);
  return h(
    "li.row",
    { key: id },
    h("a.grow", { href: `#game/${id}` }, gameInBrief(game)),
    demo && h("span.tag", t("history.demo")),
    isLive && h("span.tag", t("history.on_table")),
    (!isLive || camel) &&
      h("button", { onclick, "aria-label": `${t("page.delete")}: ${when}` }, t("page.delete")),
  );
}

/** @type {Opener} */
export function openHistory() {
  /** @type {Games | null} */
  let found = null;
  /** @type {BinView | null} */
  let bin = null;
  const files = filesPanel(refresh);

  async function refresh() {
    [found, bin] = await Promise.all([load("/api/games?skip=0"), load("/api/bin?skip=0")]);
    redraw();
  }

  async function moreGames() {
    const more = await load(`/api/games?skip=${found?.games.length ?? 0}`);
    found?.games.push(...(more?.games ?? []));
    redraw();
  }

  async function moreOfTheBin() {
    const more = await load(`/api/bin?skip=${bin?.games.length ?? 0}`);
    bin?.games.push(...(more?.games ?? []));
    redraw();
  }

  /** @param {Games} shown */
  const list = ({ games, count }) =>
    h(
      "section.panel.stack.games",
      h("h2", t("history.count", { count })),
      h(
        "ol.log",
        games.map((game) => gameRow(game, refresh)),
      ),
      games.length < count && h("button", { onclick: moreGames }, t("history.older")),
    );

  function elements() {
    const binned = !!bin?.count && binPanel(bin, refresh, moreOfTheBin);
    const columns = found && [
      h(".stack", files(), list(found)),
      h(".stack", leaderboard(found.leaderboard, refresh), binned, fairness(found.fairness)),
    ];
    return [pageHeader(t("history.title")), h("main.page.columns", { key: "history" }, columns)];
  }

  refresh();
  return { elements };
}
