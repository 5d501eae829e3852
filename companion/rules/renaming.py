"""The same game with other names."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from companion.rules.actions import Action, Hand, Join, Match, Partner, Recount
from companion.rules.history import History
from companion.rules.record import Options, Record

Renaming = Callable[[str], str]


def _hands(hands: tuple[Hand, ...], new: Renaming) -> tuple[Hand, ...]:
    return tuple(
        replace(hand, player=new(hand.player), partner=hand.partner and new(hand.partner))
        for hand in hands
    )


def action_renamed(action: Action, new: Renaming) -> Action:
    action = replace(action, player=action.player and new(action.player))
    match action:
        case Partner():
            return replace(action, other=new(action.other))
        case Join():
            return replace(action, after=action.after and new(action.after))
        case Recount():
            turn = action.next_player and new(action.next_player)
            return replace(action, hands=_hands(action.hands, new), next_player=turn)
        case Match(position, money, hands, cards, starting_marker=marker):
            tiles = tuple(replace(t, owner=t.owner and new(t.owner)) for t in position.tiles)
            return replace(
                action,
                position=replace(position, tiles=tiles),
                money=tuple((new(name), amount) for name, amount in money),
                hands=hands and _hands(hands, new),
                cards=cards and tuple(replace(card, player=new(card.player)) for card in cards),
                starting_marker=marker and new(marker),
            )
    return action


def names_in(action: Action) -> list[str]:
    names: list[str] = []

    def noted(name: str) -> str:
        names.append(name)
        return name

    action_renamed(action, noted)
    return names


def options_renamed(options: Options, new: Renaming) -> Options:
    computers = {new(name): level for name, level in options.computers.items()}
    helped = options.hints_for and new(options.hints_for)
    return structs.replace(options, computers=computers, hints_for=helped)


def renamed(record: Record, new: Renaming) -> Record:
    old = record.history
    players = tuple(replace(player, name=new(player.name)) for player in old.start.players)
    start = History(replace(old.start, players=players), (), old.last_serial)
    return replace(
        record,
        history=start.with_actions(action_renamed(action, new) for action in old.actions),
        options=options_renamed(record.options, new),
        seat_changes=tuple(structs.replace(c, player=new(c.player)) for c in record.seat_changes),
        people={new(name): identity for name, identity in record.people.items()},
    )
