"""What is at stake, in one line. Beforehand it helps a bet, so it follows the table's odds."""

from itertools import groupby

from companion.messages import Message, message
from companion.rules import stakes
from companion.rules.actions import Roll
from companion.rules.knowledge import Known
from companion.rules.stakes import Outcome, Stake

_ONLY = {
    "ends": "stake.ends",
    "saves": "stake.saves",
    "spoils": "stake.spoils",
    "overtakes": "stake.overtakes",
}
_COUNTED = {
    "ends": "stake.many_end",
    "saves": "stake.many_save",
    "spoils": "stake.many_spoil",
    "overtakes": "stake.many_overtake",
}


def _either(things: list[object]) -> object:
    return message("stake.or", most=things[:-1], last=things[-1]) if things[1:] else things[0]


def _faces(found: Stake) -> object:
    colours = groupby(found.faces, lambda face: face.camel)
    return _either(
        [
            message("face.plain", camel=camel, value=_either([face.value for face in faces]))
            for camel, faces in colours
        ]
    )


def _beforehand(known: Known) -> Message | None:
    game = known.history.game
    if known.options.odds != "shown" or not (found := stakes.stake(game)):
        return None
    facts = {"player": found.player, "amount": found.amount, "camel": found.camel}
    count, every = len(found.faces), len(stakes.outcomes(game.position))
    if count == every:
        code = "stake.all_end" if found.kind == "ends" else "stake.all_overtake"
        return message(code, camel=found.camel)
    if found.is_brief:
        return message(_ONLY[found.kind], faces=_faces(found), **facts)
    return message(_COUNTED[found.kind], count=count, every=every, **facts)


def stake_message(known: Known) -> Message | None:
    step, ahead = known.history.last_played, _beforehand(known)
    if ahead or not (step and step.ends_leg and isinstance(step.action, Roll)):
        return ahead
    found = stakes.upset(step.before.position, step.after.position)
    return message("stake.upset", faces=_faces(found), camel=found.camel) if found else None


def last_roll(known: Known) -> tuple[Outcome, ...]:
    """Each face with the camel that it makes the leg's winner, if that is in doubt."""
    position = known.history.game.position
    if known.options.odds != "shown" or position.rolls_left != 1:
        return ()
    every = stakes.outcomes(position)
    return every if len({face.leader for face in every}) > 1 else ()
