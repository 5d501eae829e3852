"""The settings on the page, and the choice of camera."""

import io
import zipfile

import numpy as np
import pytest

from companion.cli.settings import Settings
from companion.table import commands
from companion.table.commands import Sender
from companion.web.app import create_app
from tests.conftest import opened
from tests.tapping import start_game
from tests.web.conftest import parts_of

PIN = {"host_pin": "2468"}


def on_the_lan(app, address="192.168.1.20"):
    device = app.test_client()
    device.environ_base["REMOTE_ADDR"] = address
    return device


def press(table):
    table.clock.now += 1
    table.submit(commands.Press(None), Sender.BUTTON)


def test_the_first_pin_needs_the_real_button_and_goes_to_the_device_that_asked(app, table):
    host, guest = on_the_lan(app), on_the_lan(app, "192.168.1.21")
    assert host.post("/api/settings", json=PIN).json["code"] == "button"
    host.post("/api/press", json={"version": table.state.version})
    assert host.post("/api/settings", json=PIN).json["code"] == "button"
    press(table)
    assert guest.post("/api/settings", json={"host_pin": "1111"}).json["code"] == "button"
    assert host.post("/api/settings", json=PIN).status_code == 200
    assert [one.get("/api/lock").json["locked"] for one in (host, guest)] == [False, True]
    assert guest.post("/api/settings", json={"host_pin": ""}).json["code"] == "pin"


def test_a_press_that_allowed_a_backup_sets_no_pin(app, table):
    start_game(table, hide_money=True)
    guest = on_the_lan(app)
    guest.get("/api/backup.zip")
    press(table)
    assert guest.post("/api/settings", json=PIN).json["code"] == "button"


def test_a_new_pin_locks_the_other_devices_and_is_in_no_answer_or_backup(app, client):
    client.post("/api/settings", json={"host_pin": "1357"})
    other = on_the_lan(app)
    other.post("/api/unlock", json={"pin": "1357"})
    client.post("/api/settings", json={"host_pin": "246813579"})
    assert [one.get("/api/lock").json["locked"] for one in (client, other)] == [False, True]
    backup = zipfile.ZipFile(io.BytesIO(client.get("/api/backup.zip").data))
    seen = [*map(backup.read, backup.namelist())]
    seen += [client.get(path).data for path in ("/api/state", "/api/settings")]
    assert not any(b"246813579" in text for text in seen)


def test_the_pages_pin_outlasts_a_restart_and_overrides_the_files_until_it_is_forgotten(tmp_path):
    def opens(table, pin):
        device = create_app(parts_of(table)[0], pin="1111").test_client()
        return device.post("/api/unlock", json={"pin": pin}).status_code == 200 and device

    with opened(tmp_path) as table:
        opens(table, "1111").post("/api/settings", json=PIN)
    (tmp_path / "games/settings.json").write_text("damaged")
    with opened(tmp_path) as table:
        assert opens(table, "2468") and not opens(table, "1111")
        table.submit(commands.ForgetPin(), Sender.BUTTON)
        assert opens(table, "1111") and not opens(table, "2468")


@pytest.mark.parametrize(
    "changes",
    [
        {"host_pin": "12"},
        {"led_pin": 17},
        {"led_pin": 1},
        {"led_pin": 5, "buzzer_pin": 5},
        {"mains_hz": 55},
    ],
)
def test_a_setting_that_cannot_work_is_refused(client, table, changes):
    before = table.state
    assert client.post("/api/settings", json=changes).status_code in (400, 409)
    assert table.state is before


def test_the_page_overrides_the_file_and_a_flag_overrides_the_page(client, table, webcam):
    client.post("/api/settings", json={"mains_hz": 60, "led_pin": 0})
    client.post("/api/camera/choose", json={"camera": webcam})
    from_file = Settings(camera="pi", led_pin=27, buzzer_pin=22)
    plain, flagged = (from_file.fitted(table.state.settings, one) for one in (False, True))
    assert (plain.mains_hz, plain.led_pin, plain.buzzer_pin) == (60, None, 22)
    assert (plain.camera, flagged.camera) == (webcam, "pi")


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr("companion.running.equipment.webcams", lambda: {"Lid camera": 0})
    return "webcam:Lid camera"


@pytest.mark.parametrize("on_a_pi", [False, True])
def test_a_laptops_webcam_is_switched_on_and_seen_only_there(app, client, parts, webcam, on_a_pi):
    parts.equipment.fitted = parts.equipment.fitted._replace(on_a_pi=on_a_pi)
    guest = on_the_lan(app)
    assert [one["name"] for one in guest.get("/api/cameras").json["cameras"]] == [
        webcam,
        "demo",
        "none",
    ]
    answers = [guest.post("/api/camera/choose", json={"camera": webcam})]
    assert bool(parts.camera.camera) == on_a_pi
    client.post("/api/camera/choose", json={"camera": webcam})
    parts.camera.image, parts.camera.has_seen_a_webcam = np.zeros((48, 64, 3), np.uint8), True
    answers += [guest.get(path) for path in ("/api/camera.jpg", "/api/report.zip")]
    assert {answer.status_code for answer in answers} == {200 if on_a_pi else 403}
    assert client.get("/api/camera.jpg").status_code == 200
    client.post("/api/settings", json=PIN)
    guest.post("/api/unlock", json={"pin": "2468"})
    assert guest.get("/api/camera.jpg").status_code == 200


def test_the_demo_is_not_remembered_and_no_file_can_be_chosen(client, table, parts, webcam):
    for name in (webcam, "demo"):
        client.post("/api/camera/choose", json={"camera": name})
    assert (parts.camera.camera.kind, table.state.settings.camera) == ("demo", webcam)
    assert client.post("/api/camera/choose", json={"camera": "film.mp4"}).status_code == 404


def test_a_request_that_was_refused_is_not_allowed_by_the_next_press(app, client, table):
    guest = on_the_lan(app)
    guest.post("/api/settings", json=PIN)
    client.post("/api/press/refuse", json={})
    for _ in range(2):
        assert guest.post("/api/settings", json=PIN).json["code"] == "button"
        press(table)
    assert not client.get("/api/lock").json["has_pin"]


def test_a_pin_box_that_was_left_open_lets_anyone_in_once_there_is_no_pin(client):
    assert client.post("/api/unlock", json={"pin": "9999"}).status_code == 200
