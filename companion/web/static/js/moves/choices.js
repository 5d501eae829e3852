// The first tap of a move that needs two, and the sheet that takes the second.

import { h } from "../core/dom.js";
import { colour, t } from "../core/language.js";
import { complain, game, live, state, versionSeen } from "../core/live.js";
import { questionOffer } from "../play/controls.js";
import { dieFace, faceName } from "../widgets/pieces.js";
import { openSheet } from "../widgets/sheet.js";

/** @import { Face } from "../core/api.js" */

const LATE_DISPUTE = 1000; // ms; nobody rolls so soon after a roll has been confirmed

/**
 * By a move's second tap the game's last change counts as seen, so the first is judged too.
 * @param {() => unknown} open its sheet
 * @param {boolean} [isDie] it may have been meant to correct a roll that has just been confirmed
 */
export const firstTap = (open, isDie) => (/** @type {Event} */ event) => {
  const { at, hadOffer } = live.replaced;
  const isLate = isDie && hadOffer && !state().offers.length && event.timeStamp - at < LATE_DISPUTE;
  if (!isLate && versionSeen() === state().version) return open();
  questionOffer(live);
  return complain(t("offer.too_late"));
};

/**
 * A roll that comes while it is open may be the next player's, so no countdown confirms that.
 * @param {string} title
 * @param {() => unknown} buttons
 */
export function choiceSheet(title, buttons) {
  const follow = () => questionOffer(live);
  openSheet(title, () => h(".choices", buttons()), { ofTurn: true, follow });
}

/**
 * @param {string} die
 * @param {(face: Face) => unknown} chosen
 * @param {string | null} [player] whose roll it will be
 */
export function chooseFace(die, chosen, player) {
  const { edition } = game();
  /** @param {Face} face */
  const button = (face) =>
    h(
      "button.plain",
      { onclick: () => chosen(face), "aria-label": faceName(face) },
      dieFace(edition, face),
      face.camel !== die && colour(face.camel),
    );
  choiceSheet(t("ask.face", { die }), () => [
    h(".faces", edition.faces[die].map(button)),
    player && h("p.faint", t("ask.whose_roll", { player })),
  ]);
}
