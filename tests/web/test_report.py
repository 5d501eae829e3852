import io
import json
import subprocess
import sys
import urllib.request
import zipfile

from tests.running import running, wait_for
from tests.tapping import (
    confirm,
    start_game,
)
from vision.cameras.demo import DemoCamera


def test_a_report_replays_the_last_rolls_and_holds_no_secret(tmp_path):
    camera, data = DemoCamera(seed=4), tmp_path / "data"
    with running(data, camera, hotspot_password="open-sesame") as service:
        table = service.table
        start_game(table, ["Ann Example", "B", "C"])
        for count, face in enumerate([("red", 2), ("green", 3)], 1):
            camera.throw(2, [face])
            wait_for(table, lambda count=count: len(table.state.offers) == count)
        confirm(table, value=1)
        stored = set(data.rglob("*"))
        with urllib.request.urlopen(service.address() + "api/report.zip") as answer:
            packed = answer.read()
        assert set(data.rglob("*")) == stored
    assert b"open-sesame" not in packed and b"Ann Example" not in packed
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    assert {"camera", "storage", "versions"} <= {line["check"] for line in report["doctor"]}
    assert (tmp_path / "corrections/000001.jpg").exists() and report["versions"]["opencv"]
    clip = report["clips"][0]
    command = [sys.executable, "-m", "companion.cli", *clip["replay"].split()[1:], "--json"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    again, then = json.loads(printed.splitlines()[0]), clip["events"][0]
    assert (again["camel"], again["value"]) == (then["dice"][0]["camel"], 2) == ("red", 2)
    assert abs(again["time"] - then["time"]) < 0.2
