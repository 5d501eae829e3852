// A player's phone. It shows the controller, or over that a past game or the standings.

import { startCaller } from "../caller/caller.js";
import { redraw } from "../core/dom.js";
import { state } from "../core/live.js";
import { screenStack } from "../core/screen.js";
import { archivePage } from "../screens/history/pages.js";
import { openPhone } from "../screens/phone/phone.js";
import { plainHeader } from "../settings/menu.js";
import { banners, refusalBanner } from "../widgets/banners.js";
import { dropSheet } from "../widgets/sheet.js";
import { runPage } from "./page.js";

/** @import { OpenScreen } from "../core/screen.js" */
/** @import { Visitor } from "../screens/history/pages.js" */

/** @returns {OpenScreen} */
function openScreens() {
  const [screens, controller] = [screenStack(), openPhone()];
  /** @type {Visitor} */
  const visitor = { header: plainHeader, keepsHouse: false, own: () => state().seat?.name ?? null };
  /** @type {OpenScreen | undefined} */
  let page;
  let wasMyTurn = true;
  return {
    follow() {
      const isMyTurn = !!state().seat?.may_act;
      if (isMyTurn && !wasMyTurn && page) location.hash = "";
      wasMyTurn = isMyTurn;
      const opener = archivePage(location.hash, visitor);
      const before = page;
      page = screens.hold(opener ? [[location.hash, opener]] : []);
      if (page !== before) dropSheet();
      controller.follow?.();
      page?.follow?.();
    },
    elements: () => (page ? [page.elements(), banners(refusalBanner())] : controller.elements()),
  };
}

addEventListener("hashchange", redraw);
runPage({ base: "/api/seat", staysAwake: false, screen: openScreens(), hear: startCaller() });
