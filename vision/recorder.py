"""The last rolls, and the last seconds, as short clips in a bounded amount of memory."""

import threading
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cv2

from vision import pictures
from vision.cameras import Frame
from vision.watcher import Event, Gone

RATE = 15  # frames a second, at most
MOST_CLIPS = 8
MOST_BYTES = 12_000_000  # of the clips, and again of the last seconds
LAST_SECONDS = 20.0
_BEFORE, _AFTER = 2.5, 1.5  # seconds around a roll
_WHILE_STILL = 1.0  # seconds between new pictures, which keeps an idle frame cheap
_WIDEST = 960
_QUALITY = 85
_WORTH_KEEPING = (
    *("ExposureTime", "AnalogueGain", "DigitalGain", "ColourGains", "ColourTemperature", "Lux"),
    *("LensPosition", "AfState", "FocusFoM", "ScalerCrop"),
)


class Still(NamedTuple):
    time: float
    jpeg: bytes  # the same object as in the still before, if nothing moved
    metadata: dict[str, Any]


@dataclass(eq=False)
class Clip:
    size: tuple[int, int]
    stills: list[Still]
    events: list[tuple[float, Event]] = field(default_factory=list)


def _bytes_in(stills: Sequence[Still]) -> int:
    return sum({id(still.jpeg): len(still.jpeg) for still in stills}.values())


class Recorder:
    """One thread adds frames; any may ask for the clips."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stills: deque[Still] = deque()
        self._events: deque[tuple[float, Event]] = deque(maxlen=100)
        self._clips: deque[Clip] = deque(maxlen=MOST_CLIPS)
        self._size, self._encoded, self._stirred = (0, 0), 0.0, True
        self._roll_at: float | None = None

    def add(
        self, frame: Frame, metadata: Mapping[str, Any], events: Sequence[Event], stirring: bool
    ) -> None:
        height, width = frame.image.shape[:2]
        scale = min(1.0, _WIDEST / width)
        size, stills = (round(width * scale), max(1, round(height * scale))), self._stills
        with self._lock:
            if size != self._size or (stills and frame.time < stills[-1].time):
                self._size, self._roll_at = size, None
                stills.clear()
                self._events.clear()
            self._events.extend((frame.time, event) for event in events)
            if self._roll_at is None and any(not isinstance(event, Gone) for event in events):
                self._roll_at = frame.time
            self._stirred |= stirring or frame.adjusting
            if not stills or frame.time - stills[-1].time >= 0.9 / RATE:
                self._keep(frame, {key: metadata[key] for key in _WORTH_KEEPING if key in metadata})
            if self._roll_at is not None and frame.time - self._roll_at >= _AFTER:
                self._clips.append(self._since(self._roll_at - _BEFORE))
                self._roll_at = None
                while _bytes_in([s for clip in self._clips for s in clip.stills]) > MOST_BYTES:
                    self._clips.popleft()

    def _keep(self, frame: Frame, metadata: dict[str, Any]) -> None:
        stills = self._stills
        fresh = not stills or self._stirred or frame.time - self._encoded >= _WHILE_STILL
        if fresh:
            image = cv2.resize(frame.image, self._size, interpolation=cv2.INTER_AREA)
            self._encoded, self._stirred = frame.time, False
        stills.append(
            Still(
                frame.time, pictures.jpeg(image, _QUALITY) if fresh else stills[-1].jpeg, metadata
            )
        )
        while frame.time - stills[0].time > LAST_SECONDS or (
            fresh and _bytes_in(stills) > MOST_BYTES
        ):
            stills.popleft()

    def _since(self, time: float) -> Clip:
        stills = [still for still in self._stills if still.time >= time]
        return Clip(self._size, stills, [e for e in self._events if e[0] >= stills[0].time])

    def clips(self) -> dict[str, Clip]:
        """By name, oldest first. The last one shows a roll that was missed, or is not yet over."""
        with self._lock:
            named = {f"roll-{number}": clip for number, clip in enumerate(self._clips, 1)}
            return named | ({"last-seconds": self._since(-1e18)} if self._stills else {})
