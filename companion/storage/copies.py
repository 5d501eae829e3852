"""The second copies: a file for each game, and one for the table's facts."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from calibration import documents
from companion.storage.sealed import Found

FACTS = 0  # stands for the facts among the games' numbers
_GAME_FILE = re.compile(r"game-([0-9]{1,15})\.jsonl")


class Copies:
    """Methods that write raise OSError."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "games"

    def _path(self, number: int) -> Path:
        return self._folder / ("table.json" if number == FACTS else f"game-{number:05}.jsonl")

    def read(self) -> Found:
        games = {
            int(named[1]): documents.read_if_there(path)
            for path in self._folder.glob("game-*.jsonl")
            if (named := _GAME_FILE.fullmatch(path.name)) and path == self._path(int(named[1]))
        }
        facts = self._path(FACTS)
        return Found(games, {"table": documents.read_if_there(facts)} if facts.exists() else {}, {})

    def set_aside(self, number: int) -> None:
        with suppress(FileNotFoundError):
            documents.set_aside(self._path(number))

    @contextmanager
    def staged(self, texts: Mapping[int, bytes]) -> Iterator[None]:
        """Put the texts on the disk, ready for `publish`. A failure leaves the old ones alone."""
        is_new = not self._folder.exists()
        try:
            for number, text in texts.items():
                documents.stage(self._path(number), text)
            if is_new and texts:
                documents.sync_folder(self._folder.parent)
            yield
        except BaseException:
            for number in texts:
                with suppress(OSError):
                    documents.staged_path(self._path(number)).unlink()
            raise

    def publish(self, staged: Collection[int], deleted: Collection[int]) -> None:
        for number in staged:
            documents.staged_path(self._path(number)).replace(self._path(number))
        for number in deleted:
            self._path(number).unlink(missing_ok=True)
        if staged or deleted:
            documents.sync_folder(self._folder)
