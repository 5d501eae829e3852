import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from calibration import corrections, storage, verdict
from calibration.corrections import RollId
from calibration.profiles import Profiles
from companion.messages import english
from tests.dice import reading
from tests.junk import damaged
from vision.drawing.table import Placed, demo_table
from vision.errors import VisionError
from vision.reader import Reader

# Every later release must open this whole.
FORMAT_ONE = Path(__file__).parent / "format-1.json"
IMAGE = demo_table(1).photograph(np.random.default_rng(0), [Placed("yellow", 2, 320, 240)])


def test_a_profile_of_format_one_opens_whole(tmp_path, networks):
    profile = storage.load(FORMAT_ONE)
    storage.save(profile, tmp_path / "again")
    assert json.loads((tmp_path / "again").read_bytes()) == json.loads(FORMAT_ONE.read_bytes())
    assert Reader(profile, networks=networks).read(IMAGE)[0].face == ("yellow", 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FORMAT_ONE.read_bytes()[:300], "cut short"),
        (b"[]", "not a camelup profile"),
        (b" " * 2_000_001, "too large"),
        (b'{"kind": "camelup profile", "format": 2}', "needs a newer camelup"),
    ],
    ids=["truncated", "other", "huge", "newer"],
)
def test_a_bad_profile_is_refused(tmp_path, content, cause):
    (tmp_path / "profile").write_bytes(content)
    with pytest.raises(VisionError, match=cause):
        storage.load(tmp_path / "profile")


def test_a_damaged_profile_is_refused_or_can_be_used(tmp_path, networks):
    @given(damaged(json.loads(FORMAT_ONE.read_bytes())))
    def load(data):
        (tmp_path / "profile").write_text(json.dumps(data))
        with suppress(VisionError):
            profile = storage.load(tmp_path / "profile")
            dice = Reader(profile, networks=networks).read(IMAGE[160:320, 240:400])
            assert all(0 <= die.confidence <= 1 for die in dice)
            assert not profile.taught or verdict.judge(profile).remarks

    load()


def test_a_damaged_profile_is_set_aside(tmp_path):
    (tmp_path / "profile-2.json").write_text("{")
    assert "set aside as profile-2.json.damaged-1" in english(Profiles(tmp_path).problems[0])
    assert (tmp_path / "profile-2.json.damaged-1").read_text() == "{"


def test_a_newer_profile_or_correction_is_left_alone_and_never_overwritten(tmp_path):
    (tmp_path / "corrections").mkdir()
    files = {"profile-2.json": "profile", "corrections/000001.json": "correction"}
    texts = {name: f'{{"kind": "camelup {kind}", "format": 2}}' for name, kind in files.items()}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    profiles = Profiles(tmp_path)
    assert [problem.code for problem in profiles.problems] == ["stored.newer"] * 2
    with pytest.raises(VisionError):
        profiles.keep(profiles.profile(2))
    profiles.lessons.learn(reading("blue", 1), b"", RollId(1, 1, "red", 1), profiles.profile(2))
    assert {name: (tmp_path / name).read_text() for name in files} == texts


def test_corrections_are_bounded_kept_downloadable_and_can_be_reset(tmp_path, monkeypatch):
    monkeypatch.setattr(corrections, "MOST_CORRECTIONS", 2)
    first = Profiles(tmp_path)
    for value in (1, 2, 3):
        roll = RollId(1, value, "red", value)
        first.lessons.learn(reading("blue", 1), b"picture %d" % value, roll, first.profile(2))
    again = Profiles(tmp_path)
    assert [known.value for known in again.corrections(2)] == [2, 3]
    assert zipfile.ZipFile(io.BytesIO(again.bug_report())).read("000003.jpg") == b"picture 3"
    again.lessons.forget()
    assert (again.corrections(2), list((tmp_path / "corrections").iterdir())) == ([], [])
