import json
import sys

import pytest

from companion.cli.main import main
from companion.rules.record import Record, record_lines
from companion.solver import report
from tests.calibration.test_teaching import write_rig
from tests.games import random_game
from tests.rules.test_record import POSITION
from tests.vision.test_sources import write_film
from vision.cameras.demo import DemoCamera


@pytest.fixture
def camelup(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # On an installed Pi, the real table's settings lie there.
    monkeypatch.setattr("companion.cli.settings.SYSTEM_FILE", tmp_path / "none.toml")

    def run(line, status=0):
        assert main(line.split()) == status
        out, err = capsys.readouterr()
        if status == 2:
            assert (out, err.count("\n")) == ("", 1)
            return err
        return [json.loads(row) for row in out.splitlines()] if "--json" in line else out

    return run


def test_odds_for_one_position_and_for_a_list(camelup, tmp_path):
    (tmp_path / "one.json").write_text(json.dumps(POSITION), encoding="utf-16")
    (tmp_path / "two.json").write_text(json.dumps([POSITION] * 2), encoding="utf-8-sig")
    (answer,) = camelup("odds one.json --json")
    (answers,) = camelup("odds two.json --json --leg-only")
    assert sum(answer["race"]["winner"].values()) == pytest.approx(1)
    assert [(one["leg"], "race" in one) for one in answers] == [(answer["leg"], False)] * 2
    assert "takes the red 5 ticket" in camelup("odds one.json")


@pytest.mark.parametrize("count", [0, 3])
def test_a_list_is_printed_as_it_goes_with_a_count_on_a_terminal(
    tmp_path, capsys, monkeypatch, count
):
    (tmp_path / "list.json").write_text(json.dumps([POSITION] * count))
    printed, solve = [], report.whole_answer
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(
        report,
        "whole_answer",
        lambda *a, **k: printed.append(capsys.readouterr()) or solve(*a, **k),
    )
    main(["odds", str(tmp_path / "list.json"), "--json", "--leg-only"])
    for n, (out, err) in enumerate(printed):
        assert (bool(out), f"Position {n + 1} of 3" in err) == (n > 0, True)
    assert len(json.loads("".join(out for out, _ in [*printed, capsys.readouterr()]))) == count


def test_a_record_is_known_under_any_name_and_a_misspelt_key_is_warned_of(tmp_path, capsys):
    record = record_lines(Record(random_game(2, edition=1, players=3)))[:3]
    (tmp_path / "game.jsonl.txt").write_text("\n".join(record).replace("house_rules", "house_rule"))
    (tmp_path / "one").write_text(json.dumps(POSITION | {"note": 1}).replace("tiles", "tile"))
    for name, guess in (("game.jsonl.txt", "house_rules"), ("one", "tiles")):
        assert main(["odds", str(tmp_path / name), "--leg-only"]) == 0
        (warning,) = capsys.readouterr().err.splitlines()
        assert warning.endswith(f'is ignored; should it be "{guess}"?')


def test_replay_review_and_odds_of_a_record(camelup, tmp_path):
    history = random_game(2, edition=1, players=3)
    lines = record_lines(Record(history))
    (tmp_path / "game.jsonl").write_text("\n".join(lines))
    (tmp_path / "part.jsonl").write_text("\n".join(lines[:5]))
    assert camelup("replay game.jsonl --json")[0]["money"] == history.game.money
    assert f"Won by {history.game.winners[0]}" in camelup("replay game.jsonl")
    assert "The race turned in leg" in camelup("review game.jsonl")
    assert camelup("odds part.jsonl --json")[0]["hints"]["player"] == "B"


def test_calibrate_read_and_watch(camelup, tmp_path):
    write_rig(tmp_path, 1)
    assert "told apart clearly" in camelup("calibrate . --edition 1 --out profile")
    answers = camelup("read Teach/White-3.JPG empty.jpg --profile profile --json")
    assert [[(d["camel"], d["value"], d["sure"]) for d in a["dice"]] for a in answers] == [
        [("white", 3, True)],
        [],
    ]
    frames = []
    with DemoCamera(seed=1, real_time=False) as camera:
        for faces in ([("blue", 1)], [("green", 1), ("white", 2)], [("orange", 3)]):
            camera.throw(1, faces)
        while camera.busy:
            frames.append(camera.read().image)
    write_film(tmp_path / "film.avi", frames)
    rolls = camelup("watch film.avi --profile profile --json")
    assert [(roll["camel"], roll["value"]) for roll in rolls] == [("blue", 1), ("orange", 3)]
    assert "add --force" in camelup("calibrate . --edition 1 --out film.avi", 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds nothing.json", "nothing.json: No such file"),
        ("odds bad", "bad: line 2, column 1: not valid JSON"),
        ("replay bad", "bad: line 1: column 2"),
        ("read bad --edition 2", "bad: not a picture"),
        ("read bad", "needs --profile PROFILE or --edition N"),
        ("watch bad --edition 1", "bad: not a video"),
        ("watch bad --profile bad", "bad: not a camelup profile"),
        ("calibrate . --edition 1 --out x", "empty.jpg: missing"),
        ("address --settings bad", "bad: not valid TOML"),
        ("address --port 99999", "--port must be a whole number"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(camelup, tmp_path, line, message):
    (tmp_path / "bad").write_text("{\n")
    assert message in camelup(line, 2)


def test_doctor_passes_the_demo_and_advises_on_a_missing_camera(camelup):
    flags = "--data data --host 127.0.0.1 --port 0 --button-pin none --json"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.hardware.system.addresses", lambda: ["192.0.2.1"])
        results = {row["check"]: row["result"] for row in camelup(f"doctor --camera demo {flags}")}
    assert results == dict.fromkeys(results, "ok") | {"button": "skipped"}
    assert len(results) == 7
    camera = camelup(f"doctor --camera nothing.mp4 {flags}", 1)[0]
    assert (camera["result"], bool(camera["advice"])) == ("FAILED", True)
