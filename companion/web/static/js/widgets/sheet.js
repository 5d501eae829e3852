// @ts-nocheck
// The one dialog that is open over the page, and small controls that several screens use.

import { hideDialog, showDialog } from "../core/dialog.js";
import { changing, h, redraw } from "../core/dom.js";
import { capital, t } from "../core/language.js";
import { live } from "../core/live.js";

const STANDS_IN = 1500; // ms

let open = null;
let requests = 0;

/** `content` is called on every redraw, and so is `title` if it is a function. A sheet `ofTurn` closes when the game moves on, or another player is to act.
 * A `sticky` one holds work, so a stray tap beside it does not close it. `follow` is called before each drawing. */
export function openSheet(title, content, { wide = false, ofTurn = false, waits = false, sticky = false, follow = () => {} } = {}) {
  const { version, acting } = live.state ?? {};
  // One that waits for its own request may be what changes the player.
  const isOvertaken = () => version !== live.state.version || (!waits && acting !== live.state.acting);
  open = { title, content, wide, sticky, follow, isOvertaken: ofTurn ? isOvertaken : null };
  live.error = null;
  redraw();
}

/** For when the screen or the game that it belongs to has gone. */
export function dropSheet() {
  open = null;
}

export function closeSheet() {
  dropSheet();
  redraw();
}

/** For a request that the open sheet makes: its answer may come late, when the host has gone on. */
export function stillWanted() {
  const [sheet, request] = [open, ++requests];
  return () => open === sheet && requests === request;
}

/** Closes the sheet once its request has succeeded, unless another has been opened meanwhile. */
export async function closeAfter(request) {
  const sheet = open;
  if ((await request) && open === sheet) closeSheet();
}

export const sheetIsOpen = () => open !== null;

/** A finger may be on its way to the old sheet, and must not land on a move beneath it. */
function standIn() {
  const sheet = { title: t("page.moved_on"), content: () => h("p", t("page.look_again")), follow() {} };
  setTimeout(() => open === sheet && closeSheet(), STANDS_IN);
  return sheet;
}

export function drawSheet() {
  if (open?.isOvertaken?.()) open = standIn();
  if (!open) return hideDialog("sheet");
  const { title, content, wide, sticky, follow } = open;
  follow();
  const sheet = h(".stack", { key: typeof title === "string" ? title : "" },
    h(".row.apart",
      h("h2", { id: "sheet-title" }, capital(typeof title === "string" ? title : title())),
      h("button.quiet.close", { onclick: closeSheet, "aria-label": t("page.close") }, "✕")),
    live.error && h("p.problem.pinned", { role: "alert" }, capital(live.error)),
    content());
  showDialog("sheet", sheet, { cancel: closeSheet, wide, sticky, brief: !!open.isOvertaken });
}

/** One that `waits` stays over the page until its action has been answered. */
export function confirmSheet(title, words, verb, action, options = {}) {
  const go = () => {
    if (options.waits) return closeAfter(action().then(() => true));
    closeSheet();
    action();
  };
  openSheet(title, () => [
    h("p", words),
    h(".row", h("button.primary", { onclick: go }, verb), h("button", { onclick: closeSheet }, t("page.cancel"))),
  ], options);
}

/** A row of buttons of which one is chosen. `choices` holds [value, label] pairs. */
export const pick = (label, choices, chosen, choose) =>
  h("fieldset",
    h("legend", label),
    h(".pick", choices.map(([value, words]) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: changing(() => choose(value)) }, words))));

export const tick = (label, checked, set) =>
  h("label.tick",
    h("input", { type: "checkbox", checked, onchange: changing((event) => set(event.target.checked)) }),
    label);

export const select = (label, choices, chosen, choose) =>
  h("label.field", label,
    h("select", { onchange: changing((event) => choose(choices[event.target.selectedIndex][0])) },
      choices.map(([value, words]) => h("option", { selected: value === chosen }, words))));

export const table = (heads, rows) =>
  h("table",
    h("thead", h("tr", heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", rows.map(([first, ...cells]) =>
      h("tr", h("th", { scope: "row" }, first), cells.map((cell) => h("td", cell))))));
