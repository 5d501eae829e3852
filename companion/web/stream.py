"""The event stream that keeps a page live. Each event is the whole state."""

import threading
import time
from collections.abc import Iterator

from flask import Response, current_app, request

from companion.table.errors import Busy
from companion.web.context import parts

THREADS = 32
MOST_STREAMS = 24  # each holds a thread, and the rest must stay free for taps
_HEARTBEAT = 2.0  # seconds; a page that hears nothing for longer knows that it is stale
_LIFETIME = 120.0  # a phone that vanished without a word frees its thread after this


def places() -> threading.BoundedSemaphore:
    return threading.BoundedSemaphore(MOST_STREAMS)


def events(token: str | None = None) -> Response:
    table, state = parts().table, parts().state
    free: threading.BoundedSemaphore = current_app.extensions["streams"]
    if not free.acquire(blocking=False):
        raise Busy("many pages are open; ask for /api/state instead")
    disconnected = request.environ.get("waitress.client_disconnected", lambda: False)

    def messages() -> Iterator[str]:
        sent, ends = -1, time.monotonic() + _LIFETIME
        yield "retry: 500\n\n"
        while time.monotonic() < ends and not disconnected() and not table.closed:
            with table.changed:
                if table.revision == sent:
                    table.changed.wait(_HEARTBEAT)
            revision, text = state.text(token)
            yield f"data: {text}\n\n" if revision != sent else "event: beat\ndata: 1\n\n"
            sent = revision

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(free.release)
    return response
