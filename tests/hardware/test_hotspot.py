import pytest

from companion.hardware import hotspot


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
    states, changes = iter(states), []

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
