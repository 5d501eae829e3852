import socket
import subprocess
import tempfile
import threading

from companion.cli import doctor
from companion.cli.main import main
from companion.table.settings import Fitted
from tests.process import ask, command, serving, start_game
from tests.running import running


def test_the_service_tells_systemd_refuses_a_twin_and_stops_cleanly(tmp_path):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(30)
        with serving(tmp_path, "--camera", "none", NOTIFY_SOCKET=f"{short}/notify") as (
            process,
            address,
        ):
            assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
            assert set(ask(address, "healthz")) == {"ok", "camera", "button", "storage"}
            twin = subprocess.run(command(tmp_path), capture_output=True, text=True, check=False)
            assert (twin.returncode, "another camelup" in twin.stderr) == (2, True)
            process.terminate()
            while systemd.recv(99) != b"STOPPING=1":
                pass
            assert process.wait(30) == 0


def test_a_killed_service_resumes_the_game(tmp_path):
    with serving(tmp_path, "--camera", "none") as (_, address):
        version = start_game(address)["version"]
        before = ask(
            address, "api/actions", {"action": "ticket", "camel": "red", "version": version}
        )
    with serving(tmp_path, "--camera", "none") as (_, address):
        assert ask(address, "api/state")["game"] == before["game"]


def test_the_watchdog_is_not_fed_once_a_loop_has_died(tmp_path):
    with running(tmp_path) as service:
        assert service.tend()
        service._start("short-lived", lambda _: None)
        next(thread for thread in service._threads if thread.name == "short-lived").join()
        assert not service.tend()
    assert not [
        thread for thread in threading.enumerate() if thread.name in ("web", "camera", "button")
    ]


def test_the_doctor_repeats_a_running_tables_faults_and_skips_what_is_switched_off():
    health = {
        "camera": {"ok": True, "faults": {"mirror": "The picture is mirrored. Switch that off."}},
        "button": {"ok": False, "problem": "no button is in use"},
    }
    found = {f.check: f for f in doctor._as_reported(Fitted("", camera="pi"), health)}
    assert found["button"].result == "skipped"
    assert found["mirror"][1:] == ("FAILED", "the picture is mirrored", "Switch that off.")


def test_the_doctor_prints_each_line_as_it_goes_and_says_when_it_compiles(
    tmp_path, capsys, monkeypatch
):
    so_far = []
    monkeypatch.setattr(doctor, "is_cached", lambda: False)
    monkeypatch.setattr("companion.engine.warm.warm", lambda: so_far.extend(capsys.readouterr()))
    main(f"doctor --camera none --button-pin none --port 0 --data {tmp_path}".split())
    assert ("storage" in so_far[0], "Compiling" in so_far[1]) == (True, True)


def test_a_flag_clears_a_forgotten_pin(tmp_path):
    with serving(tmp_path, "--camera", "none") as (_, address):
        ask(address, "api/settings", {"host_pin": "2468"})
    with serving(tmp_path, "--camera", "none", "--forget-pin") as (_, address):
        assert ask(address, "api/lock")["has_pin"] is False
