"""The second copies: a file for each game, and one for the table's facts."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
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

    def write(self, texts: Mapping[int, bytes], deleted: Collection[int]) -> None:
        """A power cut or a failure leaves each file as it was or as it should be, never a part."""
        if not self._folder.exists():
            self._folder.mkdir()
            documents.sync_folder(self._folder.parent)
        for number, text in texts.items():
            documents.replace_file(self._path(number), text)
        for number in deleted:
            self._path(number).unlink(missing_ok=True)
        documents.sync_folder(self._folder)
