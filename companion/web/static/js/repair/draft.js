// What someone has entered on a sheet and not applied. The server says what the table then is.

import { h, redraw } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { complain, SURPRISE, state } from "../core/live.js";
import { post } from "../core/requests.js";
import { sessionValue } from "../core/session.js";
import { openSheet } from "../widgets/sheet.js";

/** @import { DraftView, Intention } from "../core/api.js" */
/** @import { Failure } from "../core/requests.js" */
/** @typedef {NonNullable<Intention["changes"]>[number]} Change */
/** @typedef {ReturnType<typeof sheetDraft>} Draft */

const KEPT_FOR = 10 * 60 * 1000; // ms after its sheet was last shown

/** The mistake may have been mended some other way meanwhile. @param {(keeps: boolean) => unknown} go */
const askAboutOldEntries = (go) =>
  openSheet(t("repair.old_entries"), () => [
    h("p", t("repair.old_entries_why")),
    h(
      ".row.wrap",
      h("button.primary", { onclick: () => go(false) }, t("page.start_again")),
      h("button", { onclick: () => go(true) }, t("repair.keep_entries")),
    ),
  ]);

/** For the game on the table. @param {string} name */
export function sheetDraft(name) {
  const game = Number(state().game_id);
  /** @type {ReturnType<typeof sessionValue<{game: number, shownAt: number, version: number, changes: Change[]}>>} */
  const kept = sessionValue(name);
  /** @type {Change[]} */
  let changes = [];
  /** @type {DraftView | null} */
  let view = null;
  /** @type {{view: DraftView | null, until: number}} as it was before the game last moved on */
  let aimedAt = { view, until: 0 };
  let asked = { count: 0, version: -1 };
  let answered = 0;
  /** @type {number | undefined} how many actions the game had when the sheet was opened */
  let begun;
  let enteredAt = -1; // the version at which the entries were begun, or last asked about

  const seen = () => (performance.now() < aimedAt.until ? aimedAt.view : view);
  const keep = () => kept.write({ game, shownAt: Date.now(), version: enteredAt, changes });

  /** A change that makes no sense is dropped, so that the rest can go on. */
  async function show(/** @type {Change[]} */ wanted) {
    const [before, count] = [changes, asked.count + 1];
    if (!before.length) enteredAt = state().version;
    [changes, asked] = [wanted, { count, version: state().version }];
    keep();
    try {
      const found = await post("/api/repair/draft", { game, changes });
      if (count === asked.count) {
        if (view && found.basis !== view.basis)
          aimedAt = { view: seen(), until: performance.now() + SURPRISE };
        view = found;
      }
      redraw();
      return true;
    } catch (failure) {
      const { code, message } = /** @type {Failure} */ (failure);
      if (code === "malformed" && count === asked.count) changes = before;
      keep();
      complain(say(message));
      return false;
    } finally {
      answered = Math.max(answered, count);
    }
  }

  return {
    view: () => /** @type {DraftView} */ (view),
    /** What a finger that lands now was aimed at. */
    seen,
    changes: () => changes,
    isShown: () => answered === asked.count,
    intention: () => ({ game, changes, opened: begun }),
    /** @param {() => unknown} opened is called once there is a view */
    open(opened) {
      const old = kept.read();
      const entries = old?.game === game && old.shownAt > Date.now() - KEPT_FOR ? old.changes : [];
      /** @param {boolean} keeps */
      async function go(keeps) {
        changes = [];
        if (!(await show(keeps ? entries : [])) || !view) return;
        begun = view.count;
        opened();
      }
      return entries.length && old?.version !== state().version ? askAboutOldEntries(go) : go(true);
    },
    /** @param {Change} change @param {(old: Change) => boolean} [replaces] */
    add: (change, replaces = () => false) =>
      show([
        ...changes.filter((old) => !replaces(old)),
        { ...change, after: view?.after, count: view?.count, basis: view?.basis },
      ]),
    /** @param {(old: Change) => boolean} isGone */
    remove: (isGone) => show(changes.filter((old) => !isGone(old))),
    startAgain() {
      begun = view?.count;
      return show([]);
    },
    applied() {
      changes = [];
      keep();
    },
    follow() {
      if (asked.version !== state().version) show(changes);
      keep();
    },
  };
}
