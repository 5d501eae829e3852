// The bin: deleted games, and versions that others have replaced.

import { h } from "../../core/dom.js";
import { dated, t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { remove, send } from "../../core/requests.js";
import { confirmSheet } from "../../widgets/sheet.js";
import { gameInBrief } from "./game-row.js";

/** @import { BinnedGame, BinView } from "../../core/api.js" */

/** @param {BinnedGame} binned @param {() => unknown} changed */
function row({ game, why, replaces }, changed) {
  const restore = async () => (await send(`/api/games/${game.id}/restore`, {})) && changed();
  const how = t(replaces === state().game_id ? "bin.swap_live" : "bin.swap_how");
  const onclick = replaces
    ? () => confirmSheet(t("bin.swap_title"), how, t("bin.restore"), restore)
    : restore;
  return h(
    "li.row",
    { key: game.id },
    h(
      why === "replaced" ? "a.grow" : ".grow",
      { href: why === "replaced" && `#game/${game.id}` },
      gameInBrief(game, t("bin.moves", { count: game.actions })),
    ),
    h("span.tag", t(why === "deleted" ? "bin.deleted" : "bin.replaced")),
    h(
      "button",
      { onclick, "aria-label": `${t("bin.restore")}: ${dated(game.started)}` },
      t("bin.restore"),
    ),
  );
}

/** @param {BinView} bin @param {() => unknown} changed @param {() => unknown} showMore */
export function binPanel({ games, count, may_empty }, changed, showMore) {
  const erase = async () => (await remove("/api/bin")) && changed();
  const empty = () => confirmSheet(t("bin.empty"), t("bin.empty_how"), t("bin.empty"), erase);
  return h(
    "section.panel.stack.bin",
    h(
      ".row.wrap.apart",
      h("h2", t("bin.title", { count })),
      may_empty && h("button", { onclick: empty }, t("bin.empty")),
    ),
    h(
      "ol.log",
      games.map((binned) => row(binned, changed)),
    ),
    games.length < count && h("button", { onclick: showMore }, t("history.older")),
    h("p.faint", t("bin.kept")),
  );
}
