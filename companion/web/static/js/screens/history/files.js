// Taking the games away, and bringing them back.

import { h, redraw } from "../../core/dom.js";
import { say, sentence, t } from "../../core/language.js";
import { complain, state } from "../../core/live.js";
import { download, send } from "../../core/requests.js";
import { closeSheet, openSheet } from "../../widgets/sheet.js";

/** @import { Imported } from "../../core/api.js" */
/** @import { Failure } from "../../core/requests.js" */

const ASK_AGAIN = 1000; // ms, while the button is waited for
const MOST_TRIES = 30;

function backUp(tries = 1) {
  let isRefused = false;
  /** @param {Failure} failure */
  const refused = ({ code, message }) => {
    isRefused = true;
    if (code !== "button" || tries === MOST_TRIES) return complain(say(message));
    if (tries === 1) openSheet(t("history.backup"), () => h("p.move.press", sentence(message)));
    setTimeout(() => document.querySelector(".press") && backUp(tries + 1), ASK_AGAIN);
  };
  download("/api/backup.zip", "camelup-backup.zip", refused).then(
    () => !isRefused && tries > 1 && closeSheet(),
  );
}

/** @param {Imported} imported */
function importNews({ added, already_here, binned, warning_messages }) {
  const counts = [
    added > 0 && t("history.added", { count: added }),
    binned > 0 && t("history.binned", { count: binned }),
    already_here > 0 && t("history.already_here", { count: already_here }),
  ];
  return h(
    ".stack.tight",
    { role: "status" },
    counts.some(Boolean) && h("p.gain", counts.filter(Boolean).join(" ")),
    warning_messages.map((said) => h("p.trouble", sentence(said))),
  );
}

/** Gives the function that draws it. @param {() => unknown} changed */
export function filesPanel(changed) {
  /** @type {Imported | null} */
  let imported = null;
  let sending = false;

  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    [imported, sending] = [null, true];
    redraw();
    imported = await send("/api/games", file);
    sending = false;
    target.value = "";
    changed();
    const isOne = imported?.added === 1 && !imported.already_here && !imported.binned;
    const isPlain = isOne && !imported?.warning_messages.length && !/\.zip$/i.test(file.name);
    if (isPlain && target.isConnected) location.hash = `game/${imported?.id}`;
  }

  return () => {
    const { importing } = state();
    const busy = sending || importing !== null;
    const save = () => download("/api/games/all.zip", "camelup-games.zip");
    return h(
      "section.panel.stack.files",
      h(
        ".row.wrap",
        h("button", { onclick: () => backUp() }, t("history.backup")),
        h("button", { onclick: save }, t("history.download")),
        h(
          "label.button",
          t("history.import"),
          h("input.unseen", { type: "file", disabled: busy, onchange }),
        ),
      ),
      busy &&
        h(
          "label.field",
          t("history.importing"),
          h("progress", { max: 100, value: importing ?? 0 }),
        ),
      imported && importNews(imported),
      h("p.faint", t("history.files_how")),
    );
  };
}
