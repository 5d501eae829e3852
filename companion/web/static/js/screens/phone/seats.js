// Where a phone says whose it is.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { keepsScore, state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { connect } from "../../core/stream.js";
import { languagePicker } from "../../settings/menu.js";
import { namePicker } from "../../settings/name-picker.js";
import { ON_A_PHONE, tutorialButton } from "../../shows/tutorial.js";
import { named, people } from "../../widgets/pieces.js";
import { parade } from "../../widgets/track.js";

/** @import { OpenScreen } from "../../core/screen.js" */
/** @import { NamePicker } from "../../settings/name-picker.js" */

/** @param {"/api/seat/take" | "/api/seat/arrive"} path @param {string} name */
async function sitAs(path, name) {
  if (await send(path, { name })) connect();
}

/** @param {string} name */
function seatButton(name) {
  const taken = state().seats.includes(name);
  const props = { disabled: taken, onclick: () => sitAs("/api/seat/take", name) };
  return h("button.big.seat", props, named(name), taken && h("small", t("seat.taken")));
}

/** @param {string} player */
function waiting(player) {
  const onclick = async () => (await send("/api/seat/leave", {})) && connect();
  return [
    h("h1", t("seat.welcome", { player })),
    h("p.move", t(state().phase === "racing" ? "seat.asked" : "seat.next_game")),
    h("button", { onclick }, t("seat.not_me")),
  ];
}

/** @param {NamePicker} picker */
function choosing(picker) {
  const { game, setup, arrivals, lost_seat: lost } = state();
  const playing = game && !setup && !game.scored ? game : null;
  const shown = setup ?? playing;
  if (shown && !keepsScore(shown)) return h("h1", t("seat.waiting"));
  const there =
    playing?.players.map(({ name }) => name) ?? Object.keys(setup?.options.computers ?? {});
  const hasRoom = !playing || (!playing.over && there.length < playing.edition.most_players);
  return [
    h("h1", t(playing ? "seat.take" : "seat.who")),
    lost && h("p.trouble", { role: "alert" }, t("seat.lost", { player: lost })),
    playing && people(playing).map(seatButton),
    hasRoom && [
      playing && h("h2", t("seat.someone_else")),
      picker.regulars([...there, ...arrivals], setup?.players),
      picker.field(t("seat.join")),
    ],
  ];
}

/** @returns {OpenScreen} */
export function openSeats() {
  const picker = namePicker((name) => sitAs("/api/seat/arrive", name));
  function elements() {
    const { arrived_as: name, editions, setup, game, usual } = state();
    const edition = (setup ?? game)?.edition.number ?? usual?.edition ?? 2;
    return h(
      "main.page.stack.arriving",
      { key: "seats" },
      parade(editions[1]),
      name ? waiting(name) : choosing(picker),
      h(
        ".row.fill.wrap",
        tutorialButton(edition, ON_A_PHONE),
        h("a.button", { href: "#history" }, t("history.standings")),
      ),
      languagePicker(),
    );
  }
  return { elements };
}
