// Who plays, in their order round the table.

import { changing, h } from "../../core/dom.js";
import { t, term } from "../../core/language.js";
import { keepsScore } from "../../core/live.js";
import { range } from "../../core/range.js";
import { send } from "../../core/requests.js";
import { icon, lookClass, symbol } from "../../widgets/art/symbols.js";
import { lookToken } from "../../widgets/pieces.js";
import { editionOf, moveUp, nextLevel, starterOf, unseat, withPhones } from "./form.js";

/** @import { NamePicker } from "../../settings/name-picker.js" */
/** @import { Chair, GameForm } from "./form.js" */

/** Those with none of their own get what the table will give them. @param {GameForm} form @param {NamePicker} picker */
function looksOf({ chairs }, picker) {
  const own = new Map(
    chairs.map((one) => [one, one.level ? null : (picker.regular(one.name)?.look ?? null)]),
  );
  const peopleFirst = [...chairs].sort(
    (one, other) => Number(one.level > 0) - Number(other.level > 0),
  );
  for (const chair of peopleFirst.filter((one) => own.get(one) === null)) {
    const taken = [...own.values()].flatMap((look) => (look === null ? [] : [lookClass(look)]));
    own.set(chair, picker.spareLooks().find((look) => !taken.includes(lookClass(look))) ?? null);
  }
  return own;
}

/** @param {GameForm} form @param {Chair} chair @param {number | null} look */
function chairRow(form, chair, look) {
  const { name: player, level } = chair;
  const starts = starterOf(form) === chair;
  /** @param {string} code @param {() => unknown} change */
  const props = (code, change) => ({
    "aria-label": t(code, { player }),
    onclick: changing(change),
  });
  const remove = () => {
    unseat(form, chair);
    if (form.arrived.has(player)) send("/api/seats/turn-away", { name: player });
  };
  const start = props("start.starts", () => Object.assign(form, { starter: chair }));
  const strength = { onclick: changing(() => nextLevel(chair)), "data-repeats": true };
  return h(
    "li.chair",
    { key: player },
    h(
      "button.sitter",
      { ...start, "aria-current": starts },
      lookToken(look),
      h("b.who", player),
      withPhones(form).includes(player) && symbol("phone"),
      starts && h("span.tag.helped", t("players.starts")),
    ),
    level > 0 && h("button.level", strength, symbol("computer"), h("small", term("level", level))),
    h(
      "button.quiet.tool",
      props("start.move_up", () => moveUp(form, chair)),
      icon("up"),
    ),
    h("button.quiet.tool", props("start.remove", remove), icon("remove")),
  );
}

/** @param {GameForm} form @param {NamePicker} picker */
export function chairsPanel(form, picker) {
  const { fewest_players: fewest, most_players: most } = editionOf(form);
  const looks = looksOf(form, picker);
  const empty = range(form.chairs.length + 1, Math.max(form.chairs.length, fewest));
  return h(
    "section.panel.stack.chairs",
    keepsScore(form)
      ? [
          h("h2", t("start.players", { fewest, most })),
          h(
            "ol",
            form.chairs.map((chair) => chairRow(form, chair, looks.get(chair) ?? null)),
            empty.map((number) => h("li.chair.empty", t("start.seat", { number }))),
          ),
          form.chairs.length > 1 && h("p.faint", t("start.youngest")),
        ]
      : h("p.move", t("help.race_only")),
  );
}
