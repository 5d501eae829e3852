import io
import zipfile

import pytest

from companion.rules.record import Record
from companion.running import importing
from companion.storage import exports
from companion.table import commands
from tests.conftest import opened
from tests.games import random_game
from tests.tapping import roll, start_game, submit


def packed(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.JSONL", text)
    return content.getvalue()


def test_all_games_come_back_from_one_download_with_their_dates_and_only_once(
    client, table, tmp_path
):
    dated = (Record(random_game(n), started=f"2025-03-{n:02}T20:00") for n in range(1, 13))
    submit(table, commands.Import(tuple(dated)))
    start_game(table)
    roll(table, "red 2")
    backup = client.get("/api/games/all.zip").data
    assert client.post("/api/games", data=backup).json["already_here"] == 13
    with opened(tmp_path / "new card") as fresh:
        assert importing.import_zip(fresh, backup).added == 13
        old, new = table.snapshots.latest, fresh.snapshots.latest
        assert [new.record(n) for n in new.games] == [old.record(n) for n in old.games]


GOOD = exports.as_jsonl(Record(random_game(1)))


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (packed(a=GOOD, b=GOOD[:-20]), "b.JSONL: line"),
        (packed(a=GOOD)[:-30], "the zip file is damaged"),
        (packed(), "holds no game record"),
        (packed(a=" " * 1_000_001), "a.JSONL: the file is over 1 MB"),
    ],
    ids=["bad record", "cut short", "empty", "huge"],
)
def test_a_bad_backup_is_refused_whole(client, content, error):
    assert error in client.post("/api/games", data=content).json["error"]
    assert client.get("/api/games").json["count"] == 0
