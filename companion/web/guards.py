"""Who is asking: only our own pages may, and the PIN tells the host from a guest."""

import hmac
import ipaddress
import secrets
import socket
import threading
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, request

from companion.table.errors import Busy, Forbidden

_TRIES, _TRIES_AN_ADDRESS, _TRIES_WINDOW = 5, 15, 60.0
_HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".fritz.box")
_POLICY = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'"


class _Failure(NamedTuple):
    when: float
    address: str | None
    devices: tuple[str, str]  # the cookie that it came with, and the one that it left with


class Guard:
    def __init__(self, pin: Callable[[], str], host_names: Collection[str]) -> None:
        own = socket.gethostname().lower()
        self._names = {
            "localhost",
            *(own + suffix for suffix in _HOME_SUFFIXES),
            *map(str.lower, host_names),
        }
        self._pin, self._key = pin, secrets.token_bytes(24)
        self._failures: list[_Failure] = []
        self._lock = threading.Lock()

    def _is_ours(self, host: str) -> bool:
        """A stranger's name that points at us is how another site would get in (DNS rebinding)."""
        try:
            name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def check_origin(self) -> None:
        host = request.headers.get("Host", "")
        if not self._is_ours(host):
            raise Forbidden("refused.host_name")
        origin = request.headers.get("Origin")
        foreign = origin is not None and origin.lower().partition("://")[2] != host.lower()
        # Over plain HTTP browsers send this only to localhost, so on a LAN the other two count.
        embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if foreign or (embedded and request.path.startswith("/api/")):
            raise Forbidden("refused.other_site")

    def is_host(self) -> bool:
        given = request.cookies.get("host", "").encode(errors="replace")
        return not self.has_pin or secrets.compare_digest(given, self._pass().encode())

    @property
    def has_pin(self) -> bool:
        return bool(self._pin())

    def unlock(self, pin: str, response: Response) -> None:
        """Wrong guesses count against a device, and more loosely against its address."""
        address, given = request.remote_addr, request.cookies.get("device", "")[:64]
        device = given or secrets.token_urlsafe(12)
        if not given:
            after_this_request(partial(_with_cookie, "device", device))
        with self._lock:
            now = time.monotonic()
            self._failures = [f for f in self._failures if now - f.when < _TRIES_WINDOW]
            near = [failure for failure in self._failures if failure.address == address]
            own = [failure for failure in near if given in failure.devices]
            if len(own) >= _TRIES or len(near) >= _TRIES_AN_ADDRESS:
                raise Busy("refused.many_pins")
            is_right = secrets.compare_digest(pin.encode(errors="replace"), self._pin().encode())
            if self.has_pin and not is_right:  # a box may be open from before it was cleared
                self._failures.append(_Failure(now, address, (given, device)))
                raise Forbidden("refused.wrong_pin")
        self.admit(response)

    def admit(self, response: Response) -> None:
        _with_cookie("host", self._pass(), response)

    def _pass(self) -> str:
        """It changes with the PIN, so a new one locks every other device."""
        return hmac.new(self._key, self._pin().encode(), "sha256").hexdigest()


def _with_cookie(name: str, value: str, response: Response) -> Response:
    response.set_cookie(name, value, httponly=True, samesite="Strict")
    return response


def is_local() -> bool:
    """Whether the request comes from the service's own computer."""
    address = (request.remote_addr or "0.0.0.0").removeprefix("::ffff:")
    return ipaddress.ip_address(address).is_loopback


def guard() -> Guard:
    found: Guard = current_app.extensions["guard"]
    return found


def add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
