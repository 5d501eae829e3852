"""How to play, in a minute: one made-up leg, which the real rules play out."""

from msgspec import Struct

from companion.messages import Message, message
from companion.rules.actions import Action, Roll, Tile
from companion.rules.editions import FINISH_PRIZES, Edition
from companion.rules.game import Game, apply, new_game
from companion.rules.track import Position, as_stacks
from companion.web.views.board import EditionView, edition_view
from companion.web.views.replay import Frame, frame


class Scene(Struct, frozen=True):
    frame: Frame  # its message is what there is to learn
    pointed: str | None = None  # a camel
    tickets: tuple[int, ...] = ()  # to be shown, in its colour
    prizes: tuple[int, ...] = ()  # of the finish cards


class Tutorial(Struct, frozen=True):
    edition: EditionView
    scenes: list[Scene]


def _start(edition: Edition) -> Game:
    first, second, third, fourth, fifth = edition.racers
    stacks = {1: [fifth], 2: [first], 3: [fourth], 4: [second], 5: [third]}
    stacks |= {11 + 3 * n: [camel] for n, camel in enumerate(edition.crazy)}
    return new_game(Position(edition, as_stacks(stacks), frozenset(edition.dice)), ())


def tutorial(edition: Edition) -> Tutorial:
    first, second, third, fourth, fifth = edition.racers
    game = _start(edition)

    def scene(said: Message, action: Action | None = None) -> Frame:
        nonlocal game
        game = apply(game, action) if action else game
        return frame(game, 1, said, action, with_money=False)

    scenes = [
        Scene(scene(message("tutorial.aim"))),
        Scene(scene(message("tutorial.roll", camel=third), Roll(third, 1))),
        Scene(scene(message("tutorial.stack", camel=first, other=second), Roll(first, 2))),
        Scene(scene(message("tutorial.carry", camel=second, other=first), Roll(second, 3))),
        Scene(scene(message("tutorial.lead", camel=first)), first),
        Scene(scene(message("tutorial.ticket")), first, edition.tickets),
        Scene(scene(message("tutorial.tile"), Tile(5, 1))),
        Scene(scene(message("tutorial.bounce", camel=fourth), Roll(fourth, 2))),
    ]
    if edition.crazy:
        last = scene(message("tutorial.crazy"), Roll(edition.crazy[0], 3))
    else:
        last = scene(message("tutorial.last_die"), Roll(fifth, 3))
    leader = game.position.ranking[0]
    return Tutorial(
        edition_view(edition),
        [
            *scenes,
            Scene(last),
            Scene(scene(message("tutorial.leg", camel=leader)), leader),
            Scene(scene(message("tutorial.cards")), prizes=FINISH_PRIZES),
        ],
    )
