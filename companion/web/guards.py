"""Who may ask: only our own pages, and for some routes only the host."""

import ipaddress
import secrets
import socket
import threading
import time
from collections.abc import Callable, Collection
from functools import wraps
from typing import ParamSpec, TypeVar
from urllib.parse import urlsplit

from flask import Response, current_app, request

from companion.table.errors import Busy, Forbidden, PinNeeded

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_TRIES, _TRIES_WINDOW = 5, 60.0
_HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".fritz.box")
_POLICY = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'"


class Guard:
    def __init__(self, pin: str, host_names: Collection[str]) -> None:
        own = socket.gethostname().lower()
        self._names = {
            "localhost",
            *(own + suffix for suffix in _HOME_SUFFIXES),
            *map(str.lower, host_names),
        }
        self._pin, self._pass = pin, secrets.token_urlsafe(24)
        self._failures: list[float] = []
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
        embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if foreign or (embedded and request.path.startswith("/api/")):
            raise Forbidden("refused.other_site")

    def is_host(self) -> bool:
        given = request.cookies.get("host", "").encode(errors="replace")
        return not self._pin or secrets.compare_digest(given, self._pass.encode())

    def unlock(self, pin: str, response: Response) -> None:
        with self._lock:
            now = time.monotonic()
            self._failures = [when for when in self._failures if now - when < _TRIES_WINDOW]
            if len(self._failures) >= _TRIES:
                raise Busy("refused.many_pins")
            if not secrets.compare_digest(pin.encode(errors="replace"), self._pin.encode()):
                self._failures.append(now)
                raise Forbidden("refused.wrong_pin")
        response.set_cookie("host", self._pass, httponly=True, samesite="Strict")


def guard() -> Guard:
    found: Guard = current_app.extensions["guard"]
    return found


def host_only(route: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
    @wraps(route)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Answer:
        if not guard().is_host():
            raise PinNeeded("refused.pin")
        return route(*args, **kwargs)

    return guarded


def add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
