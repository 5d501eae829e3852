"""The camera's page: what is in view, advice, and the teach-in."""

from msgspec import Struct

from companion.messages import Message, as_message
from companion.running.teaching import Look


class DieInView(Struct, frozen=True):
    """Places and sizes are shares of the picture."""

    camel: str
    value: int
    sure: bool
    x: float
    y: float
    edge: float


class ShotView(Struct, frozen=True):
    camel: str
    value: int
    x: float  # tells one picture of this face from a later one


class LookView(Struct, frozen=True):
    edition: int
    taught: bool
    area: tuple[float, ...]
    advice_messages: dict[str, Message | None]
    dice: list[DieInView]
    step: int
    steps: int
    instruction_message: Message
    shots: list[ShotView]
    corrections: int
    verdict_messages: list[Message]
    worse: bool


def look_view(look: Look) -> LookView:
    height, width = look.image.shape[:2]
    remarks = look.verdict.remarks if look.verdict else []
    advice = {what: as_message(said) if said else None for what, said in look.advice.items()}
    dice = [
        DieInView(die.camel, die.value, die.sure, x / width, y / height, edge / width)
        for die in look.dice
        for x, y, edge in [map(float, die.spot)]
    ]
    return LookView(
        edition=look.profile.edition,
        taught=bool(look.profile.taught),
        area=look.profile.area,
        advice_messages=advice,
        dice=dice,
        step=look.step,
        steps=look.steps,
        instruction_message=as_message(look.instruction),
        shots=[ShotView(shot.camel, shot.value, float(shot.die.spot.x)) for shot in look.shots],
        corrections=look.corrections,
        verdict_messages=[as_message(said) for said in remarks],
        worse=look.worse,
    )
