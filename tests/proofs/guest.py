"""Runs inside the machine of booted.py, on Python's own library. It plays the hands, the phone and
the dice. Every address that it uses is inside that machine, which has no network card.
"""

import fcntl
import json
import os
import struct
import subprocess
import sys
import threading
import time
import traceback
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

GIVEN = dict(
    word.split("=", 1) for word in Path("/proc/cmdline").read_text().split() if "=" in word
)
SLOWNESS = int(GIVEN["slowness"])
LOG = Path("/boot/firmware/camelup-log.txt")
START = {"blue": 1, "red": 1, "green": 2, "yellow": 3, "purple": 3, "black": 15, "white": 16}
BUTTON, LED, BUZZER = 17, 27, 22


def sh(script, check=True):
    done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, check=False)
    assert not (check and done.returncode), f"{script}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout


def until(what, condition, seconds=60):
    ends = time.monotonic() + seconds * SLOWNESS
    while time.monotonic() < ends:
        with suppress(OSError):
            if found := condition():
                return found
        time.sleep(0.1 if seconds < 30 else 1)
    raise AssertionError(f"never: {what}")


def ask(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(f"http://127.0.0.1/{path}", data, timeout=30 * SLOWNESS) as answer:
        return json.load(answer)


def state():
    return ask("api/state")


def act(action, **fields):
    return ask("api/actions", {"action": action, "version": state()["version"], **fields})


def new_game(**options):
    ask("api/setup", {"edition": 2, "players": list("ABC"), "options": options})
    for camel, space in START.items():
        ask("api/setup/place", {"camel": camel, "space": space})
    ask("api/setup/start", {})


def hardware():
    """A header whose chip is not the first, as on a Pi 5; and radios for a phone and a router."""
    Path("/run/cpuinfo").write_text("Revision\t: d04170\nModel\t\t: Raspberry Pi 5 Model B\n")
    sh("""
        modprobe gpio-sim && cd /sys/kernel/config/gpio-sim && mkdir -p pi/bank{0,1}
        echo 28 >pi/bank1/num_lines && echo -n pinctrl-rp1 >pi/bank1/label && echo 1 >pi/live
        groupadd --system --force gpio && udevadm settle
        chgrp gpio /dev/gpiochip* && chmod 660 /dev/gpiochip*
        modprobe mac80211_hwsim radios=3
        ip netns add phone && iw phy phy1 set netns name phone
        ip netns add router && iw phy phy2 set netns name router
    """)
    if GIVEN["step"] == "at_home":
        supplicant("router", "wlan2", "Home", "home-password", "mode=2\nfrequency=2412\nproto=RSN")


def supplicant(place, radio, name, password, more=""):
    Path(f"/run/{place}.conf").write_text(
        f'network={{\nssid="{name}"\npsk="{password}"\n{more}\n}}\n'
    )
    sh(f"systemd-run ip netns exec {place} wpa_supplicant -i {radio} -c /run/{place}.conf")


def line(number):
    chip = Path("/sys/kernel/config/gpio-sim/pi/bank1/chip_name").read_text().strip()
    return next(Path("/sys/devices/platform").glob(f"gpio-sim*/{chip}/sim_gpio{number}"))


def press(seconds=0.1):
    (line(BUTTON) / "pull").write_text("pull-down")
    time.sleep(seconds)
    (line(BUTTON) / "pull").write_text("pull-up")


class Trace(threading.Thread):
    """How long an output was high, each time that it was."""

    def __init__(self, number):
        super().__init__(daemon=True)
        self.value, self.pulses, self.since = line(number) / "value", [], None
        self.start()

    def run(self):
        while True:
            is_high, now = self.value.read_text().strip() == "1", time.monotonic()
            if self.since and not is_high:
                self.pulses.append(now - self.since)
            self.since = (self.since or now) if is_high else None
            time.sleep(0.01)


class Webcam(threading.Thread):
    """A real V4L2 device, which is fed rendered pictures until it is unplugged."""

    def __init__(self, index, scene):
        super().__init__(daemon=True)
        self.scene, self.feeding = scene, True
        sh(f"modprobe v4l2loopback video_nr={index} card_label=Tablecam && udevadm settle")
        self.device = os.open(f"/dev/video{index}", os.O_WRONLY)
        pixels = struct.pack("II4sIII", 640, 480, b"BGR3", 1, 640 * 3, 640 * 480 * 3)
        fcntl.ioctl(
            self.device, 0xC0D05605, (struct.pack("I4x", 2) + pixels).ljust(208, b"\0")
        )  # S_FMT
        self.start()

    def run(self):
        while self.feeding:
            os.write(self.device, Path(f"/src/{self.scene}.bgr").read_bytes())
            time.sleep(1 / 10)

    def unplug(self):
        self.feeding = False
        self.join()
        os.close(self.device)
        until("it is let go", lambda: "gone" in sh("rmmod v4l2loopback && echo gone", check=False))


def camera():
    return state()["health"]["camera"]


def internet():
    subprocess.Popen(
        [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", "/srv/internet", "8080"],
        stderr=subprocess.DEVNULL,
    )


def cut():
    print("CUT")


def no_internet():
    until("a second try", lambda: LOG.read_text().count("no internet yet") >= 2, 300)
    print("Without the internet it says so on the card, and tries again.")
    internet()
    until("dpkg is at work", lambda: len(list(Path("/var/lib/dpkg/updates").iterdir())) > 12, 300)
    cut()
    time.sleep(60)


def cut_in_pip():
    internet()
    until("pip is at work", lambda: any(Path("/opt/camelup").glob("lib/*/*/llvmlite")), 900)
    print("It mended dpkg, and got as far as pip.")
    cut()
    time.sleep(60)


def from_the_phone(path, body):
    """Gives the status and the answer."""
    command = ["ip", "netns", "exec", "phone", sys.executable, __file__, path, json.dumps(body)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def as_phone(path, body):
    jar = Path("/run/cookie")
    headers = {"Cookie": jar.read_text()} if jar.exists() else {}
    request = urllib.request.Request(f"http://10.42.0.1/{path}", body.encode(), headers)
    try:
        answer = urllib.request.urlopen(request, timeout=20)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    if answer.headers["Set-Cookie"]:
        jar.write_text(answer.headers["Set-Cookie"].partition(";")[0])
    print(json.dumps([answer.status, json.load(answer)]))


def join_the_hotspot():
    supplicant("phone", "wlan1", "CamelUp", Path("/src/password").read_text())
    until("it joins", lambda: "Connected" in sh("ip netns exec phone iw wlan1 link"), 180)
    Path("/run/lease").write_text(
        '#!/bin/sh\n[ "$1" != bound ] || ip address add "$ip/24" dev wlan1\n'
    )
    sh("cp /run/lease /tmp/lease && chmod +x /tmp/lease")
    sh("ip netns exec phone udhcpc -i wlan1 -n -q -t 10 -s /tmp/lease")


def first_evening():
    internet()
    until("the install ends", lambda: "Installed. The table" in LOG.read_text(), 3000)
    assert (sh("hostname").strip(), Path("/var/lib/imager-ran").exists()) == ("camels", True)
    sh("id host")
    compiled = sh("find /var/cache/camelup -name '*.nbc'")
    new_game(odds="shown")
    until("there are odds", lambda: state()["odds"].get("race"))
    assert sh("find /var/cache/camelup -name '*.nbc'") == compiled, "the service compiled again"
    join_the_hotspot()
    from_the_phone("api/seat/take", {"name": "A"})
    move = {"action": "ticket", "camel": "red", "version": state()["version"]}
    assert from_the_phone("api/seat/actions", move)[0] == 200
    channel = sh("iw wlan0 info").split("channel ")[1].split()[0]
    assert channel in ("1", "6", "11")
    print(
        f"Installed from the card. With no reboot, a phone joined on channel {channel} and played."
    )


def reinstall():
    internet()
    before = until("the page answers", state, 120)["game"]
    with Path("/etc/camelup/camelup.toml").open("a") as settings:
        settings.write(
            "" if "\nled_pin" in sh("cat /etc/camelup/camelup.toml") else f"led_pin = {LED}\n"
        )
    for _ in range(2):
        sh("bash /src/systemd/install.sh --hotspot")
        assert (state()["game"], ask("api/settings")["led_pin"]) == (before, LED)
    assert LOG.read_text().count("Installed. The table") == 1
    assert not sh("systemd-analyze verify /etc/systemd/system/camelup*.service 2>&1")
    print("The installer ran twice on the live system, and kept the game and the settings.")


def restarts():
    return int(sh("systemctl show -P NRestarts camelup"))


def a_roll_and_its_undoing(webcam):
    ask("api/settings", {"buzzer_pin": BUZZER})
    new_game()
    until("the camera works", lambda: camera()["ok"])
    time.sleep(5)
    led, buzzer = Trace(LED), Trace(BUZZER)
    webcam.scene = "red"
    (offer,) = until("an offer", lambda: state()["offers"], 20)
    assert (offer["camel"], offer["value"], offer["sure"]) == ("red", 2, True), offer
    until("a steady light", lambda: led.since and time.monotonic() - led.since > 1, 10)
    assert len(buzzer.pulses) == 1
    press()
    until("the roll counts", lambda: state()["game"]["actions"] == 1, 10)
    until("a long beep, and no light", lambda: buzzer.pulses[1:] and not led.since, 10)
    assert buzzer.pulses[1] > 0.15 > buzzer.pulses[0], buzzer.pulses
    time.sleep(1)
    press(2.4)
    until("the hold undoes it", lambda: state()["game"]["actions"] == 0, 10)
    print("A V4L2 camera's roll was confirmed on the GPIO line, with LED and buzzer, and undone.")


def plugging_in_again(webcam):
    ask("api/camera/choose", {"camera": "webcam:Tablecam"})
    time.sleep(6)
    for offer in state()["offers"]:  # choosing is a fresh start, at which a die is asked about
        ask("api/offer/dismiss", {"offer": offer["number"]})
    webcam.unplug()
    assert not camera()["ok"]
    webcam = Webcam(7, "red")
    until("the camera is back", lambda: camera()["ok"])
    time.sleep(8)
    assert (state()["offers"], restarts()) == ([], 0)
    webcam.scene = "empty"
    time.sleep(3)
    webcam.scene = "blue"
    (offer,) = until("an offer", lambda: state()["offers"], 20)
    assert (offer["camel"], offer["value"], offer["sure"]) == ("blue", 3, True), offer
    press()
    until("the roll counts", lambda: state()["game"]["actions"] == 1, 10)
    print("Plugged in again under another index, it invented no roll and read the next.")
    return webcam


def the_first_pin():
    join_the_hotspot()
    for _ in range(2):
        assert from_the_phone("api/settings", {"host_pin": "2468"})[1]["code"] == "button"
        ask("api/press", {"version": state()["version"]})
    from_the_phone("api/settings", {"host_pin": "2468"})
    press()
    until(
        "the PIN is set", lambda: from_the_phone("api/settings", {"host_pin": "2468"})[0] == 200, 20
    )
    assert ask("api/lock") == {"has_pin": True, "locked": True}
    # Holding the button through a start cannot be tried: the simulated pull-up lets go of it.
    assert from_the_phone("api/settings", {"host_pin": ""})[0] == 200
    print("The first PIN needed the real button.")


def hanging(webcam):
    """OpenCV is told to wait for ever for a frame. Stopping the process is a worse driver."""
    sh("systemctl set-environment OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT=1000000")
    sh("systemctl restart camelup")
    until("the camera works", lambda: camera()["ok"])
    webcam.feeding = False
    until("it is given up", lambda: "hung" in str(camera()["problem"]), 90)
    time.sleep(35)
    for offer in state()["offers"]:
        ask("api/offer/dismiss", {"offer": offer["number"]})
    act("roll", camel="green", value=1)
    assert restarts() == 0
    sh("systemctl kill --signal STOP camelup")
    until(
        "the watchdog restarts it", lambda: restarts() == 1 and "hung" in camera()["problem"], 120
    )
    time.sleep(35)
    assert (act("roll", camel="yellow", value=1)["game"]["actions"], restarts()) == (3, 1)
    print("A hung camera cost no restart, and a frozen process one. Play went on by hand.")


def table():
    webcam = Webcam(0, "empty")
    until("the page answers", state, 120)
    a_roll_and_its_undoing(webcam)
    print(sh("camelup doctor", check=False).rstrip())
    webcam = plugging_in_again(webcam)
    the_first_pin()
    hanging(webcam)


def at_home():
    said = until(
        "it decides",
        lambda: sh(
            "journalctl -b -o cat -u camelup-hotspot | grep -i 'hotspot is\\|the hotspot'",
            check=False,
        ),
        180,
    )
    assert "no hotspot is needed" in said, said
    assert "type managed" in sh("iw wlan0 info") and "Home" in sh("iw wlan0 link")
    print("With Imager's Wi-Fi in reach, it joined that and started no hotspot.")
    until("the page answers", state, 120)
    new_game(odds="shown")


def nothing_was_lost():
    """The move that was being sent may be there too."""
    found = until("the page answers", state, 120)
    assert found["game"]["actions"] - int(GIVEN["moves"]) in (0, 1), found["game"]["actions"]
    assert not found["warnings"], found["warnings"]
    until("the odds are back", lambda: state()["odds"].get("race"), 120)
    return found["game"]["actions"]


def cut_in_play():
    """Tiles can be moved for ever, so one game lasts through every cut."""
    moves = nothing_was_lost()
    print(f"MOVES {moves}")
    for number in range(10**6):
        space = 5 + 3 * (moves % 3) + moves // 3 % 2
        moves = act("tile", space=space, effect=1)["game"]["actions"]
        print(f"MOVES {moves}")
        if number == 3:
            cut()


def shut_down():
    nothing_was_lost()
    resident = sh("ps -o rss= -p $(systemctl show -P MainPID camelup)", check=False).strip()
    print(f"The service holds {int(resident or 0) // 1024} MB. Shutting down from the page.")
    print("PASSED")  # unless the machine is still there to take it back
    ask("api/shutdown", {})
    time.sleep(120)
    raise AssertionError("it did not shut down")


def main():
    try:
        globals()[GIVEN["step"]]()
        print("PASSED")
    except Exception:
        print("FAILED", traceback.format_exc(), sep="\n")
        print(
            sh(
                f"tail -n 30 {LOG}; journalctl -b -n 60 --no-pager -u 'camelup*' -u 'proof*'",
                check=False,
            )
        )
    sh("systemctl poweroff")


if __name__ == "__main__":
    (main, hardware, lambda: as_phone(*sys.argv[1:]))[len(sys.argv) - 1]()
