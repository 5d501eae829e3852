// Past games: the list, with the figures beside it.

import { h, redraw } from "../../core/dom.js";
import { capital, dated, listed, sentence, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { download, load, remove, send } from "../../core/requests.js";
import { pageHeader } from "../../settings/table-menu.js";
import { verdict } from "../../widgets/podium.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { fairness, leaderboard } from "./figures.js";

/** @import { Games, Imported, Summary } from "../../core/api.js" */
/** @import { Opener } from "../../core/screen.js" */

/** @param {Imported} imported */
function importNews({ added, already_here, warning_messages }) {
  const said = [
    added > 0 && t("history.added", { count: added }),
    already_here > 0 && t("history.already_here", { count: already_here }),
    ...warning_messages.map(sentence),
  ];
  return h("p.gain", { role: "status" }, said.filter(Boolean).join(" "));
}

/** @param {Summary} game */
function outcome({ winners, money, finished, provisional, camel, legs }) {
  if (finished)
    return winners.length
      ? verdict({ winners, money })
      : capital(t("finale.camel_wins", { camel }));
  if (!camel) return t("history.unfinished", { leg: legs });
  return t(provisional ? "history.needs_repair" : "history.cards_down");
}

/** @param {Summary} game @param {() => unknown} changed */
function gameRow(game, changed) {
  const { id, started, players, camel } = game;
  const [when, who] = [dated(started), listed(players) || t("start.race_only")];
  const isLive = id === state().game_id;
  const erase = async () => (await remove(`/api/games/${id}`)) && changed();
  const onclick = () =>
    confirmSheet(
      t("history.delete_title", { when }),
      t("history.delete_how", { who }),
      t("page.delete"),
      erase,
    );
  return h(
    "li.row",
    { key: id },
    h(
      "a.grow",
      { href: `#game/${id}` },
      h("b", outcome(game)),
      h("small", h("time", when), ` · ${who}`),
    ),
    isLive && h("span.tag", t("history.on_table")),
    (!isLive || camel) &&
      h("button", { onclick, "aria-label": `${t("page.delete")}: ${when}` }, t("page.delete")),
  );
}

/** @type {Opener} */
export function openHistory() {
  /** @type {Games | null} */
  let found = null;
  /** @type {Imported | null} */
  let imported = null;

  async function refresh() {
    found = await load("/api/games");
    redraw();
  }

  /** @param {Games} shown */
  async function loadMore({ games }) {
    games.push(...((await load(`/api/games?skip=${games.length}`))?.games ?? []));
    redraw();
  }

  /** @param {{target: HTMLInputElement}} event */
  async function importFile({ target }) {
    imported = null;
    const made = target.files?.length ? await send("/api/games", target.files[0]) : null;
    target.value = "";
    if (!made) return;
    imported = made;
    const isPlain = made.added === 1 && !made.already_here && !made.warning_messages.length;
    if (isPlain) location.hash = `game/${made.id}`;
    else refresh();
  }

  /** @param {Games} shown */
  function list(shown) {
    const { games, count } = shown;
    const save = () => download("/api/games/all.zip", "camelup-games.zip");
    return h(
      "section.panel.stack",
      h(
        ".row.wrap.apart",
        h("h2.grow", t("history.count", { count })),
        count > 0 && h("button", { onclick: save }, t("history.download")),
        h(
          "label.button",
          t("history.import"),
          h("input.unseen", { type: "file", onchange: importFile }),
        ),
      ),
      imported && importNews(imported),
      h(
        "ol.log",
        games.map((game) => gameRow(game, refresh)),
      ),
      games.length < count && h("button", { onclick: () => loadMore(shown) }, t("history.older")),
    );
  }

  function elements() {
    const columns = found && [
      list(found),
      h(".stack", leaderboard(found.leaderboard), fairness(found.fairness)),
    ];
    return [pageHeader(t("history.title")), h("main.page.columns", { key: "history" }, columns)];
  }

  refresh();
  return { elements };
}
