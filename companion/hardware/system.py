"""systemd, the power, the clock, and this computer's place on the network."""

import ctypes
import os
import socket
import subprocess
import sys
from contextlib import suppress

import ifaddr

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


def addresses() -> list[str]:
    """The IPv4 addresses at which others may reach this computer, wireless ones first."""
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda adapter: not adapter.nice_name.startswith("w")
    )
    found = [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return [ip for ip in found if not ip.startswith(("127.", "169.254."))]


def page_address(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = next(iter(addresses()), "localhost")
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"
