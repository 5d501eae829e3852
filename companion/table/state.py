"""Everything that a page shows, put together once for each revision of the table."""

import json
import secrets

from companion.rules import notation
from companion.rules.editions import EDITIONS
from companion.rules.fields import Json
from companion.rules.game import Game
from companion.rules.record import Record
from companion.table import view
from companion.table.oracle import Oracle
from companion.table.setup import Setup
from companion.table.table import Table


def _setup_json(setup: Setup) -> Json:
    return {
        "edition": view.edition_json(setup.edition),
        "players": setup.names,
        "house_rules": sorted(setup.house_rules),
        "options": vars(setup.options),
        "stacks": notation.stacks_json(setup.stacks),
        "choices": {camel: setup.choices(camel) for camel in setup.edition.camels},
        "unplaced": setup.unplaced,
        "doubtful": sorted(setup.doubtful),
    }


def _offers_json(table: Table, game: Game) -> list[Json]:
    offers, first = [], game.names.index(table.acting) if table.acting else 0
    for ahead, offer in enumerate(table.offers.waiting):
        die = offer.die if ahead else offer.reading(game.position)
        seat = (first + ahead) % max(len(game.players), 1)
        left = table.countdown[1] - table.clock() if table.countdown and not ahead else None
        offers.append(
            {
                "number": offer.number,
                "roller": game.names[seat] if game.players else None,
                "camel": die.camel,
                "value": die.value,
                "die": die.body,
                "confidence": round(die.confidence, 3),
                "sure": die.sure,
                "doubt": die.doubt,
                "already_out": not ahead and die.body not in game.position.pyramid,
                "countdown": left,
            }
        )
    return offers


class State:
    def __init__(self, table: Table, oracle: Oracle, facts: Json) -> None:
        self._table, self._oracle = table, oracle
        # Revisions count afresh after a restart, so a page must be able to tell.
        self._facts = facts | {"boot": secrets.token_hex(4)}
        self._game: tuple[Record | None, Json | None] = (None, None)
        self._text = (-1, "")

    def health(self) -> Json:
        problem = self._table.store.problem
        return self._table.devices | {"storage": {"ok": not problem, "problem": problem}}

    def _public(self) -> Json:
        table = self._table
        record, game = table.ledger.record, table.game
        if record and record is not self._game[0]:
            self._game = (record, view.game_json(record))
        return self._facts | {
            "revision": table.revision,
            "version": table.ledger.version,
            "game_id": table.ledger.game_id,
            "game": self._game[1],
            "setup": table.setup and _setup_json(table.setup),
            "editions": [view.edition_json(edition) for edition in EDITIONS.values()],
            "offers": _offers_json(table, game) if game and not game.over else [],
            "acting": table.acting,
            "tidying": table.offers.tidying,
            "notice": table.notice and vars(table.notice),
            "can_undo": table.ledger.can_undo,
            "can_redo": table.ledger.can_redo,
            "seats": [name for name in (game.names if game else ()) if table.seats.taken(name)],
            "odds": self._oracle.odds(),
            "health": self.health(),
            "warnings": [
                *table.store.notes,
                *table.shelf.problems,
                *self._oracle.problems,
                *table.devices.get("camera", {}).get("faults", {}).values(),
            ],
        }

    def text(self, token: str | None = None) -> tuple[int, str]:
        """The revision and its JSON. A seat's token adds what only that player may see."""
        table = self._table
        with table.changed:
            if self._text[0] != table.revision:
                self._text = (table.revision, json.dumps(self._public()))
            seat, game = table.seats.holder(token), table.game
            if not seat or not game or seat not in game.names:
                return self._text
            own = {
                "name": seat,
                "money": game.money[seat],
                "cards": [vars(card) for card in game.cards if card.player == seat],
                "hints": self._oracle.private_hints(seat),
            }
            return table.revision, json.dumps(json.loads(self._text[1]) | {"seat": own})
