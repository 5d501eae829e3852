// @ts-nocheck
// Past games: the list, the leaderboard and the test of the dice.

import { changing, h, redraw } from "./dom.js";
import { figure } from "./explain.js";
import { capital, dated, listed, number, percent, pounds, say, sentence, t } from "./language.js";
import { live } from "./live.js";
import { attempt, download, remove } from "./requests.js";
import { pageHeader } from "./menu.js";
import { confirmSheet, table } from "./sheet.js";
import { badge, computerTag } from "./pieces.js";
import { verdict } from "./podium.js";

let found = null;

export async function enterHistory() {
  found = null;
  found = await attempt("/api/games");
  redraw();
}

async function loadMore() {
  const more = await attempt(`/api/games?skip=${found.games.length}`);
  found.games.push(...(more?.games ?? []));
  redraw();
}

async function importGame({ target }) {
  found.imported = null;
  const made = target.files.length && (await attempt("/api/games", target.files[0]));
  target.value = "";
  if (!made) return;
  if (made.added === 1 && !made.already_here && !made.warning_messages.length) location.hash = `game/${made.id}`;
  else enterHistory().then(changing(() => (found.imported = made)));
}

const imported = ({ added, already_here, warning_messages }) =>
  h("p.gain", { role: "status" }, [
    added > 0 && t("history.added", { count: added }),
    already_here > 0 && t("history.already_here", { count: already_here }),
    ...warning_messages.map(sentence),
  ].filter(Boolean).join(" "));

function outcome({ winners, money, finished, provisional, camel, legs }) {
  if (finished) return winners.length ? verdict({ winners, money }) : capital(t("finale.camel_wins", { camel }));
  if (!camel) return t("history.unfinished", { leg: legs });
  return t(provisional ? "history.needs_repair" : "history.cards_down");
}

function gameRow(game) {
  const { id, started, players, camel } = game;
  const when = dated(started);
  const who = listed(players) || t("start.race_only");
  const ask = () =>
    confirmSheet(t("history.delete_title", { when }), t("history.delete_how", { who }), t("page.delete"),
      async () => (await remove(`/api/games/${id}`)) && enterHistory());
  return h("li.row", { key: id },
    h("a.grow", { href: `#game/${id}` }, h("b", outcome(game)), h("small", h("time", when), ` · ${who}`)),
    id === live.state.game_id && h("span.tag", t("history.on_table")),
    (id !== live.state.game_id || camel) && h("button", { onclick: ask, "aria-label": `${t("page.delete")}: ${when}` }, t("page.delete")));
}

const leaderboard = (rows) =>
  table([t("players.one"), t("history.wins"), t("history.games"), t("history.average"), t("history.best")],
    rows.map(({ name, wins, games, total, best, computer }) => {
      const meaning = t("explain.leaderboard", { player: name, wins, games, average: Math.round(total / games), best });
      return [[name, " ", computerTag(computer)], ...[number(wins), number(games), pounds(Math.round(total / games)), pounds(best)].map((shown) => figure("span", meaning, shown))];
    }));

const fairness = (rows) =>
  table([t("history.die"), t("start.edition"), "1 · 2 · 3", t("history.by_chance"), t("history.verdict")],
    rows.map((row) => [
      badge(row.die),
      row.edition,
      figure("span", t("explain.counts"), row.counts.join(" · ")),
      figure("span", t("explain.by_chance"), percent(row.chance)),
      h("small.wraps", say(row.message)),
    ]));

export const historyScreen = () => [
  pageHeader(t("history.title")),
  h("main.page.columns", { key: "history" }, found && [
    h("section.panel.stack",
      h(".row.wrap.apart", h("h2.grow", t("history.count", { count: found.count })),
        found.count > 0 && h("button", { onclick: () => download("/api/games/all.zip", "camelup-games.zip") }, t("history.download")),
        h("label.button", t("history.import"), h("input.unseen", { type: "file", onchange: importGame }))),
      found.imported && imported(found.imported),
      h("ol.log", found.games.map(gameRow)),
      found.games.length < found.count && h("button", { onclick: loadMore }, t("history.older"))),
    h(".stack",
      h("section.panel.stack", h("h2", t("history.leaderboard")),
        found.leaderboard.length ? h(".scroll", { tabindex: 0 }, leaderboard(found.leaderboard)) : h("p.faint", t("history.no_games"))),
      h("section.panel.stack", h("h2", t("history.fair")),
        found.fairness.length ? h(".scroll.stack", { tabindex: 0 }, fairness(found.fairness)) : h("p.faint", t("history.no_rolls")))),
  ]),
];
