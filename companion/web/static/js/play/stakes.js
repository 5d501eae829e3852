// What the next roll can decide.

import { h } from "../core/dom.js";
import { capital, say, t } from "../core/language.js";
import { camel } from "../widgets/art/camel.js";
import { dieFace, faceName } from "../widgets/pieces.js";

/** @import { GameView } from "../core/api.js" */

/** @param {GameView} game */
export const stakeLine = ({ stake_message: said }) => said && h("p.stake", capital(say(said)));

/** The faces of a leg's last roll, each over the camel that it makes the winner. @param {GameView} game */
export const lastRoll = ({ last_roll: faces, edition }) =>
  faces.length > 0 &&
  h(
    ".last-roll",
    faces.map((face) => {
      const label = t("stake.face", { face: faceName(face), camel: face.leader });
      return h(
        "span",
        { role: "img", "aria-label": label },
        dieFace(edition, face),
        camel(face.leader),
      );
    }),
  );
