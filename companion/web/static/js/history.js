// @ts-nocheck
// Past games: the list, the leaderboard and the test of the dice.

import { badge } from "./art.js";
import { changing, h, redraw } from "./dom.js";
import { live } from "./live.js";
import { attempt, download, remove } from "./requests.js";
import { pageHeader } from "./menu.js";
import { confirmSheet, table } from "./sheet.js";
import { capital, listed, percent, pounds } from "./text.js";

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
  if (made.added === 1 && !made.already_here && !made.warnings.length) location.hash = `game/${made.id}`;
  else enterHistory().then(changing(() => (found.imported = made)));
}

const games = (count) => `${count} game${count === 1 ? "" : "s"}`;

const imported = ({ added, already_here, warnings }) =>
  h("p.gain", { role: "status" }, added > 0 && `Added ${games(added)}. `, already_here > 0 && `Already here: ${games(already_here)}.`, warnings.map(capital).join(" "));

function gameRow({ id, started, players, winners, money, finished, provisional, camel, legs }) {
  const when = started.replace("T", " ");
  const who = listed(players) || "race only";
  const ask = () =>
    confirmSheet(`Delete the game of ${when}?`, `${capital(who)}. This cannot be undone.`, "Delete",
      async () => (await remove(`/api/games/${id}`)) && enterHistory());
  const won = winners.length ? `${listed(winners)} won with ${pounds(money[winners[0]])}` : `Won by ${camel}`;
  return h("li.row", { key: id },
    h("a.grow", { href: `#game/${id}` },
      h("b", finished ? won : !camel ? `Unfinished, in leg ${legs}` : provisional ? "Over, but it needs a repair" : "Over, with cards still face down"),
      h("small", `${when} · ${who}`)),
    id === live.state.game_id && h("span.tag", "on the table"),
    (id !== live.state.game_id || camel) && h("button", { onclick: ask, "aria-label": `Delete the game of ${when}` }, "Delete"));
}

const leaderboard = (rows) =>
  table(["Player", "Wins", "Games", "Average", "Best"],
    rows.map((row) => [row.name, row.wins, row.games, pounds(Math.round(row.total / row.games)), pounds(row.best)]));

const fairness = (rows) => [
  table(["Die", "Edition", "1 · 2 · 3", "By chance", "Verdict"],
    rows.map((row) => [badge(row.die), row.edition, row.counts.join(" · "), percent(row.chance), row.verdict])),
  h("p.faint", "“By chance” is how often a fair die would look at least this uneven. Fair dice are called uneven once in a hundred times."),
];

export const historyScreen = () => [
  pageHeader("Past games"),
  h("main.page.columns", { key: "history" }, found && [
    h("section.panel.stack",
      h(".row.wrap.apart", h("h2.grow", games(found.count)),
        found.count > 0 && h("button", { onclick: () => download("/api/games/all.zip", "camelup-games.zip") }, "Download all"),
        h("label.button", "Import", h("input.unseen", { type: "file", onchange: importGame }))),
      found.imported && imported(found.imported),
      h("ol.log", found.games.map(gameRow)),
      found.games.length < found.count && h("button", { onclick: loadMore }, "Older games")),
    h(".stack",
      h("section.panel.stack", h("h2", "Leaderboard"),
        found.leaderboard.length ? h(".scroll", { tabindex: 0 }, leaderboard(found.leaderboard)) : h("p.faint", "No game has been finished yet.")),
      h("section.panel.stack", h("h2", "Are these dice fair?"),
        found.fairness.length ? h(".scroll.stack", { tabindex: 0 }, fairness(found.fairness)) : h("p.faint", "No rolls yet."))),
  ]),
];
