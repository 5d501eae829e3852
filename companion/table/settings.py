"""What the host has set on the page. Each of these, unless it is None, overrides the file."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct, structs

from companion.rules.parsing import wanting, whole

Pin = Annotated[str, wanting("wanted.pin", pattern=r"^([0-9]{4,12})?\Z")]
GpioOrOff = Annotated[int, whole(0, 27)]  # 0 is off


class Chosen(Struct, frozen=True):
    host_pin: Pin | None = None  # empty for none
    camera: str | None = None
    mains_hz: Literal[50, 60] | None = None
    led_pin: GpioOrOff | None = None
    buzzer_pin: GpioOrOff | None = None


class Fitted(NamedTuple):
    """The equipment that is in effect."""

    data: str  # the folder
    on_a_pi: bool = False
    camera: str = "none"
    camera_size: tuple[int, int] = (640, 480)
    mains_hz: int = 50
    button_pin: int | None = None
    led_pin: int | None = None
    buzzer_pin: int | None = None

    def under(self, chosen: Chosen) -> "Fitted":
        given = {name: value for name, value in structs.asdict(chosen).items() if value is not None}
        changes: dict[str, Any] = {n: v or None for n, v in given.items() if n in self._fields}
        return self._replace(**changes)
