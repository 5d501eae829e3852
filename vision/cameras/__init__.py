"""Sources of frames behind one interface."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

from vision.faces import Array


class Frame(NamedTuple):
    image: Array  # 8-bit BGR
    time: float  # seconds, on a clock that only goes forwards


class Camera(ABC):
    """A subclass opens, reads and closes, and raises CameraError when it cannot.

    It must survive being closed when it is not open, and being opened again after an error.
    """

    kind: str

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def read(self) -> Frame | None:
        """Wait for the next frame. None means that a recording has ended."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        try:
            self.open()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
