"""The misread rolls that players have corrected: a reading and a picture for each, on disk."""

import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from calibration import documents
from calibration.storage import Edition, StoredExample
from companion.files import read_if_there
from vision import crops, pictures
from vision.die import Die
from vision.errors import VisionError
from vision.fitted import FITTED
from vision.networks import Networks
from vision.profile import Example, Profile, example
from vision.recall import mistakes_like

MOST_CORRECTIONS = 100
_NAMES = "[0-9]" * 6 + ".json"


class RollId(NamedTuple):
    """One roll of one game. A die comes out once a leg, so this survives edits around it."""

    game: int
    leg: int
    camel: str
    value: int


@dataclass(frozen=True)
class _Correction:
    edition: int
    example: Example
    roll: RollId | None  # the first release stored neither this nor the next
    teach_in: str | None


class _StoredCorrection(StoredExample, kw_only=True, tag_field="kind", tag="camelup correction"):
    format: int
    edition: Edition
    game: int | None = None
    leg: int = 0
    teach_in: str | None = None

    def __post_init__(self) -> None:
        self.check(self.edition)


def _load(path: Path) -> _Correction:
    stored = documents.read(path, _StoredCorrection)
    roll = None
    if stored.game is not None:
        roll = RollId(stored.game, stored.leg, stored.camel, stored.value)
    return _Correction(stored.edition, stored.example(), roll, stored.teach_in)


def _seen_afresh(known: Example, path: Path, networks: Callable[[], Networks]) -> Example:
    """Another network's features are worked out again from the picture, if that is still there."""
    if known.network == FITTED.network or not known.wrong_value:
        return known
    try:
        picture = pictures.load(path)
    except VisionError:
        return known
    vector = networks().examine(crops.cut(picture, *pictures.place_in_close_up(picture)))
    return replace(known, features=crops.features(vector), network=FITTED.network)


class Corrections:
    """Safe to share between threads. Methods that write raise VisionError if they cannot."""

    def __init__(self, folder: Path, unusable: Callable[[Path, VisionError], None]) -> None:
        self._folder, self._lock = folder, threading.Lock()
        # The dictionary is replaced and never changed, so the camera need not wait for the disk.
        self._kept: dict[Path, _Correction] = {}
        self._withdrawn: dict[RollId, tuple[_Correction, bytes]] = {}
        networks = cache(Networks)
        for path in sorted(folder.glob(_NAMES)):
            try:
                kept = _load(path)
            except VisionError as error:
                unusable(path, error)
            else:
                known = _seen_afresh(kept.example, path.with_suffix(".jpg"), networks)
                self._kept[path] = replace(kept, example=known)

    def since(self, profile: Profile) -> list[Example]:
        """Those of the profile's edition that its teach-in has not superseded."""
        return [
            kept.example
            for kept in self._kept.values()
            if kept.edition == profile.edition and kept.teach_in in (None, profile.teach_in)
        ]

    def learn(self, die: Die, picture: bytes, roll: RollId, profile: Profile) -> None:
        """Remember that a person said this picture shows that roll."""
        known = example(die, roll.camel, roll.value)
        with self._lock:
            self._add(_Correction(die.edition, known, roll, profile.teach_in), picture)

    def refute(self, die: Die) -> None:
        """A person says that this die was read rightly after all."""
        own = [kept.example for kept in self._kept.values() if kept.edition == die.edition]
        misleading = mistakes_like(die, own)
        self._remove_if(lambda kept: kept.example in misleading)

    def withdraw(self, game: int, rolls: Collection[RollId]) -> None:
        """Drop the lessons of this game's rolls that are not among those that stand."""
        with self._lock:
            for path, kept in self._kept.items():
                if kept.roll and kept.roll.game == game and kept.roll not in rolls:
                    picture = read_if_there(path.with_suffix(".jpg"))
                    self._withdrawn[kept.roll] = kept, picture
                    self._remove([path])
            self._withdrawn = dict(list(self._withdrawn.items())[-MOST_CORRECTIONS:])

    def restore(self, rolls: Collection[RollId]) -> None:
        """Take back the lessons of withdrawn rolls that stand again."""
        with self._lock:
            for roll in self._withdrawn.keys() & rolls:
                self._add(*self._withdrawn.pop(roll))

    def abandon(self, roll: RollId) -> None:
        """This roll has been entered anew, so a withdrawn lesson of its name is not about it."""
        with self._lock:
            self._withdrawn.pop(roll, None)

    def forget(self, edition: int | None = None) -> None:
        self._remove_if(lambda kept: edition in (None, kept.edition))
        with self._lock:
            self._withdrawn.clear()

    def files(self) -> list[Path]:
        return [path.with_suffix(suffix) for path in self._kept for suffix in (".json", ".jpg")]

    def _add(self, kept: _Correction, picture: bytes) -> None:
        assert kept.roll
        stored = _StoredCorrection(
            **structs.asdict(StoredExample.of(kept.example)),
            format=documents.FORMAT,
            edition=kept.edition,
            game=kept.roll.game,
            leg=kept.roll.leg,
            teach_in=kept.teach_in,
        )
        # The folder decides, so that a later release's correction is not overwritten.
        number = max((int(path.stem) for path in self._folder.glob(_NAMES)), default=0) + 1
        path = self._folder / f"{number:06}.json"
        documents.write_safely(path.with_suffix(".jpg"), picture)
        documents.write(path, stored)
        self._kept = self._kept | {path: kept}
        self._remove(list(self._kept)[:-MOST_CORRECTIONS])

    def _remove_if(self, unwanted: Callable[[_Correction], bool]) -> None:
        with self._lock:
            self._remove([path for path, kept in self._kept.items() if unwanted(kept)])

    def _remove(self, paths: list[Path]) -> None:
        # Out of use first, so that a card that cannot be written does not keep a bad lesson alive.
        self._kept = {path: kept for path, kept in self._kept.items() if path not in paths}
        try:
            for path in paths:
                path.unlink(missing_ok=True)
                path.with_suffix(".jpg").unlink(missing_ok=True)
        except OSError as error:
            raise VisionError(f"the corrections cannot be removed ({error.strerror})") from None
