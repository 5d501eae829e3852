"""Run by booted.sh. It prepares a card, and boots the machine once for each step of `guest.py`.

Steps may be named after the folder, to repeat them on the disk that the last run left.
"""

import random
import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import cv2
import numpy as np

from tests.cards import imaged
from vision.drawing.table import Placed, demo_table

STEPS = [
    *("no_internet", "cut_in_pip", "first_evening", "reinstall", "table", "at_home"),
    *["cut_in_play"] * 20,
    "shut_down",
]
SCENES = {"empty": [], "red": [Placed("red", 2, 250, 240)], "blue": [Placed("blue", 3, 400, 200)]}
WITHOUT_CLOUD_INIT = ("table", "cut_in_play", "shut_down")  # which would double their boots
# In these the clock counts instructions, so however slow the emulation, it seems to run at 1 GHz.
TIMED = ("table",)
PATIENCE = 2 * 3600  # seconds for one step
UNITS = {
    "proof-hardware.service": """[Unit]
RequiresMountsFor=/src
After=systemd-udev-trigger.service sys-kernel-config.mount
Before=camelup.service NetworkManager.service
[Service]
Type=oneshot
ExecStart=/usr/bin/python3 /src/tests/proofs/guest.py hardware
""",
    "proof.service": """[Unit]
After=proof-hardware.service
[Service]
ExecStart=/usr/bin/python3 -u /src/tests/proofs/guest.py
StandardOutput=file:/dev/ttyS1
StandardError=inherit
""",
    "camelup.service.d/pi.conf": "[Service]\nBindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo\n",
}


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def make_disk(folder, image, size):
    image.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", folder, image, size)


def blank_machine(work):
    root, units = work / "machine", work / "machine/etc/systemd/system"
    for name, text in UNITS.items():
        (units / name).parent.mkdir(exist_ok=True)
        (units / name).write_text(text)
    make_disk(root, work / "root.img", "12G")
    shutil.rmtree(work / "bootfs", ignore_errors=True)
    boot = imaged(work / "bootfs")
    said = [run(sys.executable, "-m", "companion.cli", "card", boot) for _ in range(2)]
    assert said[0] == said[1]
    (work / "card.img").unlink(missing_ok=True)
    run("mkfs.vfat", "-C", work / "card.img", "65536")
    run("mcopy", "-s", "-i", work / "card.img", *boot.iterdir(), "::")


def source_disk(work):
    """The project, the password as it was printed, and rendered scenes for the camera."""
    source = work / "machine/src"
    page = (work / "bootfs/camelup-print-me.html").read_text()
    (source / "password").write_text(re.search(r"Password: <b>(\w+)", page)[1])
    for name, dice in SCENES.items():
        image = demo_table(2).photograph(np.random.default_rng(0), dice)
        (source / f"{name}.bgr").write_bytes(cv2.resize(image, (640, 480)).tobytes())
    make_disk(source, work / "source.img", "100M")


def boot(work, step, acknowledged):
    """Returns the moves acknowledged so far. The guest ends with PASSED, or asks for a CUT."""
    root = work / "machine"
    options = [
        "root=/dev/vda ro console=ttyS0 net.ifnames=0 mitigations=off cryptomgr.notests",
        "systemd.wants=proof-hardware.service systemd.wants=proof.service",
        f"step={step} moves={acknowledged} slowness={1 if step in TIMED else 5}",
        "cloud-init=disabled" if step in WITHOUT_CLOUD_INIT else "",
    ]
    # With AVX, numba would read the made-up /proc/cpuinfo as another processor's.
    command = [
        *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "2G"),
        *(("-icount", "shift=0") if step in TIMED else ()),
        *("-nic", "none", "-display", "none", "-no-reboot", "-append", " ".join(options)),
        *("-kernel", *root.glob("boot/vmlinuz-*"), "-initrd", *root.glob("boot/initrd.img-*")),
        *("-serial", f"file:{work / 'console.log'}", "-serial", "stdio"),
    ]
    for disk in ("root", "card", "source"):
        command += ["-drive", f"file={work / disk}.img,format=raw,if=virtio"]
    began, verdict = time.monotonic(), None
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as machine:
        timers = [threading.Timer(PATIENCE, machine.kill)]
        timers[0].start()
        for line in (raw.decode(errors="replace").rstrip() for raw in machine.stdout):
            if found := re.fullmatch(r"MOVES (\d+)", line):
                acknowledged = int(found[1])
            elif line in ("PASSED", "FAILED", "CUT"):
                verdict = line
            elif not line.startswith("MOVES"):
                print(f"  {line}", flush=True)
            if line == "CUT":
                timers.append(threading.Timer(random.uniform(0, 1), machine.kill))
                timers[-1].start()
        for timer in timers:
            timer.cancel()
    assert verdict == "CUT" or (verdict, machine.returncode) == ("PASSED", 0), f"{step} failed"
    print(f"{step}: {verdict.lower()} after {time.monotonic() - began:.0f} s", flush=True)
    return acknowledged


def main(work, steps):
    if not steps:
        blank_machine(work)
    source_disk(work)
    acknowledged = 0
    for step in steps or STEPS:
        acknowledged = boot(work, step, acknowledged)
    print(f"The booted machine holds. {acknowledged} moves outlasted the power cuts.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
