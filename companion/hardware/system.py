"""systemd, the power, the clock, and this computer's place on the network."""

import ctypes
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr

_CPU = Path("/proc/cpuinfo")
_SYNCHRONISED = range(5)  # what adjtimex gives short of TIME_ERROR


def notify(message: str) -> None:
    """Tell systemd, if it started us: READY=1, WATCHDOG=1 or STOPPING=1."""
    address = os.environ.get("NOTIFY_SOCKET")
    if address:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def power_off() -> None:
    """Raises OSError with the system's reason if it refuses."""
    command = ["systemctl", "--no-ask-password", "--no-block", "poweroff"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(done.stderr.strip() or "systemctl refused")


def clock_is_synchronised() -> bool:
    """As `timedatectl` would say. Other systems run on computers that keep their own time."""
    unchanged = ctypes.create_string_buffer(512)  # a `struct timex` that only asks
    return sys.platform != "linux" or ctypes.CDLL(None).adjtimex(unchanged) in _SYNCHRONISED


def is_a_pi() -> bool:
    return _CPU.exists() and "Raspberry Pi" in _CPU.read_text()


def was_frozen() -> bool:
    """Whether systemd's watchdog ended the last run. It says so once."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    with suppress(FileNotFoundError):
        if folder:
            Path(folder, "frozen").unlink()
            return True
    return False


def _on_the_default_route() -> str | None:
    """Connecting a datagram socket sends nothing, and this address is only for examples."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def addresses() -> list[str]:
    """The IPv4 addresses at which others may reach this computer, the likeliest first.

    Only Linux tells Wi-Fi by its name.
    """
    usual = _on_the_default_route()
    found = sorted(
        (not adapter.nice_name.startswith("wl"), ip.ip != usual, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    )
    return [ip for *_, ip in found]


def page_address(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = next(iter(addresses()), "localhost")
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"
