// Mending a person's name in every game, making two spellings one person, and parting them again.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/live.js";
import { get, load, send } from "../core/requests.js";
import { lookToken } from "../widgets/pieces.js";
import { confirmSheet, openSheet } from "../widgets/sheet.js";
import { folded } from "./name-picker.js";

/** @import { PersonView } from "../core/api.js" */

/** Gives the function that draws it. @param {string} name @param {() => unknown} done */
export function nameMender(name, done) {
  /** @type {PersonView[]} */
  let everyone = [];
  let typed = name;
  get("/api/players").then(
    (found) => {
      everyone = found.people;
      redraw();
    },
    () => null,
  );

  const rename = async () => (await send("/api/players/rename", { name, to: typed })) && done();

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const other = everyone.find(
      (one) =>
        one.name !== name && [one.name, ...one.spellings].map(folded).includes(folded(typed)),
    );
    const seated = state().game?.players.filter((one) => [name, other?.name].includes(one.name));
    if (!other || seated?.length === 2) return rename(); // which is then refused, with the reason
    const params = { player: name, other: other.name };
    return confirmSheet(
      t("people.merge_title", params),
      t("people.merge_how", params),
      t("people.merge"),
      rename,
    );
  }

  /** @param {string} spelling */
  function merged(spelling) {
    const onclick = async () => (await send("/api/players/part", { name: spelling })) && done();
    return h("button", { onclick }, t("people.part", { player: spelling }));
  }

  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    typed = target.value;
  };
  return () => {
    const person = everyone.find((one) => one.name === name);
    const field = h("input", {
      type: "text",
      value: typed,
      maxlength: 40,
      autocomplete: "off",
      oninput,
    });
    return (
      person && [
        h(
          "form.row.new-name",
          { onsubmit },
          h("label.field.grow", t("people.name"), field),
          h("button", t("people.save")),
        ),
        person.spellings.map(merged),
      ]
    );
  };
}

/** @param {() => unknown} changed */
export async function openEveryone(changed) {
  const found = await load("/api/players");
  if (!found) return;
  const done = () => {
    changed();
    openEveryone(changed);
  };
  /** @param {PersonView} person */
  const button = ({ name, look }) =>
    h(
      "button",
      { onclick: () => openSheet(name, nameMender(name, done)) },
      lookToken(look),
      h("span.who", name),
    );
  openSheet(t("people.names"), () => [
    h("p.faint", t("people.names_how")),
    h(".regulars", found.people.map(button)),
  ]);
}
