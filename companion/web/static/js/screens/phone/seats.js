// Where a phone chooses whose it is.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { state } from "../../core/live.js";
import { send } from "../../core/requests.js";
import { connect } from "../../core/stream.js";
import { languagePicker } from "../../settings/menu.js";
import { named, people } from "../../widgets/pieces.js";

export function seatsScreen() {
  const { game, setup, seats, lost_seat: lost } = state();
  /** @param {string} name */
  const seat = (name) => {
    const onclick = async () => (await send("/api/seat/take", { name })) && connect();
    const taken = seats.includes(name);
    return h(
      "button.big.seat",
      { disabled: taken, onclick },
      named(name),
      taken && h("small", t("seat.taken")),
    );
  };
  const names = game && !setup ? people(game) : [];
  return h(
    "main.page.stack",
    { key: "seats" },
    h("h1", t(names.length ? "seat.take" : setup ? "seat.next_game" : "seat.waiting")),
    lost && h("p.trouble", { role: "alert" }, t("seat.lost", { player: lost })),
    setup && h("p", t("seat.kept")),
    names.map(seat),
    languagePicker(),
  );
}
