// Taking a result away. Over plain HTTP there is no Web Share or clipboard, so these are a picture
// to hold or save, and a link.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { verdict } from "../widgets/podium.js";
import { openSheet } from "../widgets/sheet.js";
import { poster } from "./poster.js";

/** @import { GameView, Recap, Replay } from "../core/api.js" */

const BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data=";

/** @param {Replay} replay */
function logLink({ bg_stats: play, started }) {
  if (!play) return null;
  const playDate = new Date(started ?? Date.now()).toISOString().slice(0, 19).replace("T", " ");
  const href = BG_STATS + encodeURIComponent(JSON.stringify({ ...play, playDate }));
  return h("a.button", { href, target: "_blank", rel: "noreferrer" }, t("share.log"));
}

/** @param {GameView} result @param {Replay} replay @param {Recap | null} recap */
async function openSharing(result, replay, recap) {
  const picture = await poster(result, replay, recap);
  const src = picture && URL.createObjectURL(picture);
  const content = () => [
    src && [h("img.poster", { src, alt: verdict(result) }), h("p.faint", t("share.how"))],
    h(
      ".row.fill.wrap",
      src && h("a.button.primary", { href: src, download: "camel-up.png" }, t("share.save")),
      logLink(replay),
    ),
  ];
  openSheet(t("share.title"), content);
}

/** Only for money that is certain. @param {Replay | null | undefined} replay @param {Recap | null} recap */
export function shareButton(replay, recap) {
  const result = replay?.result;
  if (!replay || !result?.winners.length || result.flagged.length) return null;
  return h("button", { onclick: () => openSharing(result, replay, recap) }, t("share.title"));
}
