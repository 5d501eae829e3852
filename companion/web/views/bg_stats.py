"""A result as the app BG Stats takes it. The page adds `playDate`, since it knows the time zone."""

from msgspec import Struct

from companion.rules.knowledge import Known
from companion.rules.standings import standings
from companion.table.people import Register, identity_of

_GAMES = {1: ("Camel Up", 153938), 2: ("Camel Up (Second Edition)", 260605)}  # on BoardGameGeek


class PlayedGame(Struct, frozen=True, rename="camel"):
    name: str
    source_game_id: str
    bgg_id: int
    highest_wins: bool = True
    no_points: bool = False


class Score(Struct, frozen=True, rename="camel"):
    name: str
    source_player_id: str  # by which the app remembers who is who
    score: int
    rank: int
    winner: bool
    start_player: bool


class Play(Struct, frozen=True, rename="camel", omit_defaults=True):
    source_name: str
    source_play_id: str
    game: PlayedGame
    players: list[Score]
    duration_min: int = 0


def play(known: Known, register: Register) -> Play | None:
    """Only for a real game whose money is certain."""
    history, edition = known.history, known.history.game.edition.number
    if not known.finished or history.provisional or known.demo or not history.game.players:
        return None

    def identity(name: str) -> str:
        if name in known.only_computers:
            return f"computer-{identity_of(name, {})}"
        return register.in_game(name, known.people).identity

    first = history.start.names[0]
    scores = [
        Score(one.name, identity(one.name), one.money, one.place, one.place == 1, one.name == first)
        for one in standings(history)
    ]
    name, number = _GAMES[edition]
    game = PlayedGame(name, f"camel-up-{edition}", number)
    return Play("Camel Up companion", str(known.identity), game, scores, round(known.seconds / 60))
