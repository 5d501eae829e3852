"""Sources of frames behind one interface."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from vision.die import Die
from vision.errors import CameraError
from vision.faces import Array


class Frame(NamedTuple):
    image: Array  # 8-bit BGR
    time: float  # seconds, on a clock that only goes forwards
    adjusting: bool = False  # exposure or focus is changing, so the picture is not to be read


class Camera(ABC):
    """A subclass opens, reads and closes, and raises CameraError when it cannot.

    It must survive being closed when it is not open, and being opened again after an error.
    """

    kind: str
    name: str | None = None  # of a real one, once it is open; the same wherever it is plugged in
    metadata: Mapping[str, Any] = MappingProxyType({})  # of the last frame, by libcamera's names

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def read(self) -> Frame | None:
        """Wait for the next frame. None means that a recording has ended."""

    @abstractmethod
    def close(self) -> None: ...

    def adapt(self, dice: Sequence[Die]) -> None:  # noqa: B027
        """Suit exposure and focus, if they can be set, to these dice of the last frame."""

    def refocus(self) -> None:
        """Ask for a sweep of the lens. It may be called from any thread."""
        raise CameraError("only a Pi camera or a webcam can be refocused from here")

    def __enter__(self) -> Self:
        try:
            self.open()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
