"""unshare --mount python -m tests.proofs.disks: a really full and a really read-only disk.

It mounts a small disk in memory, so it must run as root.
"""

import json
import subprocess
import tempfile
import urllib.error
from contextlib import suppress
from pathlib import Path

from tests.process import ask, serving, start_game


def take_ticket(address, camel):
    """The refusal's words, or None."""
    version = ask(address, "api/state")["version"]
    try:
        ask(address, "api/actions", {"action": "ticket", "camel": camel, "version": version})
    except urllib.error.HTTPError as refusal:
        assert refusal.code == 507
        assert not ask(address, "healthz")["storage"]["ok"]
        return json.load(refusal)["error"]
    return None


def holds(address, actions):
    assert ask(address, "api/state")["game"]["actions"] == actions


def main(folder):
    def mount(*arguments):
        subprocess.run(["mount", *arguments, str(folder)], check=True)

    def fill():
        with suppress(OSError):
            (folder / "filler").write_bytes(bytes(3_000_000))

    mount("-t", "tmpfs", "-o", "size=2m", "tmpfs")
    with serving(folder, "--camera", "none") as (_, address):
        start_game(address)
        assert not take_ticket(address, "red")
        fill()
        assert "disk is full" in take_ticket(address, "red")
        holds(address, 1)
        (folder / "filler").unlink()
        assert not take_ticket(address, "red")
    for ending in ("killed", "stopped cleanly"):
        for fault in ("read-only", "full"):
            with serving(folder, "--camera", "none") as (process, address):
                holds(address, 2)
                process.kill() if ending == "killed" else process.terminate()
                process.wait()
            fill() if fault == "full" else mount("-o", "remount,ro")
            with serving(folder, "--camera", "none") as (_, address):
                holds(address, 2)
                refusal = take_ticket(address, "blue")
                assert refusal
                print(f"{ending}, then started on a {fault} disk: {refusal}")
            mount("-o", "remount,rw")
            (folder / "filler").unlink(missing_ok=True)
    with serving(folder, "--camera", "none") as (_, address):
        assert not take_ticket(address, "blue")
        holds(address, 3)
    subprocess.run(["umount", str(folder)], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        main(Path(place))
