import pytest

from companion.cli import doctor
from companion.cli.settings import Settings
from companion.hardware import hotspot, hotspot_log


@pytest.fixture(autouse=True)
def own_log(monkeypatch, tmp_path):
    monkeypatch.setattr(hotspot_log, "FILE", tmp_path / "failure.json")


@pytest.mark.parametrize(
    ("states", "starts"),
    [
        (["connected"], False),
        (["disconnected"] * 10 + ["connecting (configuring)"] * 15 + ["connected"], False),
        (["disconnected"] * 50, True),
        (["connecting (need authentication)"] * 50, True),
    ],
)
def test_the_hotspot_starts_only_when_no_network_connects(monkeypatch, states, starts):
    states, changes = iter(states + states[-1:] * 2), []

    def nmcli(*arguments):
        if arguments[-1] == "device":
            return f"eth0:ethernet:connected\nwlan0:wifi:{next(states)}\n"
        if arguments[0] == "connection":
            changes.append(arguments)
        return ""

    monkeypatch.setattr(hotspot, "_nmcli", nmcli)
    hotspot.start_if_alone("Camel; Up", "password", wait=lambda _: None)
    assert [change[1] for change in changes] == (["add", "up"] if starts else [])
    assert not starts or "Camel; Up" in changes[0]


class NetworkManager:
    def __init__(self, state="disconnected", refusals=0):
        self.state, self.refusals, self.profile = state, refusals, {}

    def __call__(self, *arguments):
        if arguments[:2] == ("connection", "add"):
            self.profile = dict(zip(arguments[::2], arguments[1::2], strict=True))
        if arguments[:2] == ("connection", "up") and self.refusals:
            self.refusals -= 1
            raise OSError("802.1X supplicant took too long to authenticate")
        return f"wlan0:wifi:{self.state}\n" if arguments[-1] == "device" else ""


def start(monkeypatch, manager):
    monkeypatch.setattr(hotspot, "_nmcli", manager)
    return hotspot.start_if_alone("CamelUp", "password", wait=lambda _: None)


def test_the_hotspot_has_no_protected_frames_and_is_tried_again(monkeypatch):
    manager = NetworkManager(refusals=2)
    assert start(monkeypatch, manager).startswith("Started")
    wanted = {"wifi-sec.pmf": "disable", "wifi-sec.pairwise": "ccmp", "wifi-sec.group": "ccmp"}
    assert wanted.items() <= manager.profile.items()


@pytest.mark.parametrize(
    ("trouble", "reason"), [({"state": "unavailable"}, "country"), ({"refusals": 3}, "supplicant")]
)
def test_the_doctor_knows_why_the_hotspot_failed_until_it_starts(monkeypatch, trouble, reason):
    with pytest.raises(OSError, match=reason):
        start(monkeypatch, NetworkManager(**trouble))
    start(monkeypatch, NetworkManager("connected"))
    (finding,) = doctor._hotspot(Settings(hotspot=True))
    assert (finding.result, reason in finding.detail) == ("FAILED", True)
    start(monkeypatch, NetworkManager())
    assert [finding.result for finding in doctor._hotspot(Settings(hotspot=True))] == ["ok"]


@pytest.mark.parametrize(
    ("heard", "channel"), [("", "6"), ("6:80\n1:70\n36:99\n", "11"), ("4:60\n11:30\n9:50\n", "1")]
)
def test_the_hotspot_takes_the_quietest_channel_that_every_country_allows(
    monkeypatch, heard, channel
):
    manager = NetworkManager()
    start(monkeypatch, lambda *arguments: heard if arguments[-1] == "list" else manager(*arguments))
    assert manager.profile["wifi.channel"] == channel
