"""The event stream that keeps a page live. Each event is the whole state."""

import threading
import time
from collections.abc import Iterator

from flask import Response, current_app

from companion.table.errors import Busy
from companion.web.context import abandoned, parts
from companion.web.limits import MOST_STREAMS

_HEARTBEAT = 2.0  # seconds; a page that hears nothing for longer knows that it is stale
_LIFETIME = 120.0  # a phone that vanished without a word frees its thread after this


def places() -> threading.BoundedSemaphore:
    return threading.BoundedSemaphore(MOST_STREAMS)


def events(phone: str | None = None) -> Response:
    snapshots, presenter, gone = parts().table.snapshots, parts().presenter, abandoned()
    free: threading.BoundedSemaphore = current_app.extensions["streams"]
    if not free.acquire(blocking=False):
        raise Busy("refused.many_pages")

    def messages() -> Iterator[bytes]:
        sent, ends = -1, time.monotonic() + _LIFETIME
        yield b"retry: 500\n\n"
        while time.monotonic() < ends and not gone() and not snapshots.latest.closed:
            latest = snapshots.wait_for(lambda s: s.revision != sent, _HEARTBEAT)  # noqa: B023
            if latest.revision == sent:
                yield b"event: beat\ndata: 1\n\n"
            else:
                yield b"data: %s\n\n" % presenter.json(latest, phone)
            sent = latest.revision

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(free.release)
    return response
