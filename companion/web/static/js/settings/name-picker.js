// Choosing a person: one of the regulars, or a new name.

import { changing, h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/live.js";
import { get } from "../core/requests.js";
import { lookToken } from "../widgets/pieces.js";

/** @import { PeopleView } from "../core/api.js" */

const MOST_SHOWN = 8; // typing finds the rest

/** @param {string} name */
export const folded = (name) => name.trim().normalize().toLowerCase();

/** @param {(name: string) => unknown} chosen */
export function namePicker(chosen) {
  /** @type {PeopleView} */
  let known = { people: [], spare_looks: [] };
  let typed = "";
  get("/api/players").then(
    (found) => {
      known = found;
      redraw();
    },
    () => null,
  );

  /** @param {string} name */
  const regular = (name) =>
    known.people.find((one) => [one.name, ...one.spellings].map(folded).includes(folded(name)));

  /** @param {string} name */
  function choose(name) {
    typed = "";
    if (name.trim()) chosen(regular(name)?.name ?? name.trim());
    redraw();
  }

  /** @param {string} verb of the button beside the field */
  function field(verb) {
    const props = {
      ...{
        type: "text",
        value: typed,
        maxlength: 40,
        autocomplete: "off",
        autocapitalize: "words",
      },
      ...{ placeholder: t("people.new_name"), "aria-label": t("people.new_name") },
      oninput: changing((/** @type {{target: HTMLInputElement}} */ { target }) => {
        typed = target.value;
      }),
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      choose(typed);
    };
    return h(
      "form.row.new-name",
      { onsubmit },
      h("input", props),
      h("button", { "data-repeats": true }, verb),
    );
  }

  /** @param {string[]} taken names that are not offered @param {string[]} [first] */
  function regulars(taken, first = []) {
    const names = [...new Set([...first, ...known.people.map(({ name }) => name)])];
    const free = names.filter(
      (name) => !taken.includes(name) && folded(name).includes(folded(typed)),
    );
    /** @param {string} name */
    const button = (name) =>
      h(
        "button",
        { key: name, onclick: () => choose(name) },
        lookToken(regular(name)?.look ?? state().looks[name] ?? null),
        h("span.who", name),
      );
    return free.length > 0 && h(".regulars", free.slice(0, MOST_SHOWN).map(button));
  }

  return {
    field,
    regulars,
    regular,
    spareLooks: () => known.spare_looks,
    finish: () => choose(typed),
  };
}

/** @typedef {ReturnType<typeof namePicker>} NamePicker */
