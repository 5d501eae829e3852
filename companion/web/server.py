"""Serves the app with waitress, and hangs up on connections that would crowd out a tap."""

import socket
import threading
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from companion.rules.errors import Malformed
from companion.web.context import MOST_ZIP_BYTES
from companion.web.limits import THREADS

MOST_CONNECTIONS = 400
_UNREAD_FOR = 10.0  # seconds that a device may leave an answer or a stream unread
_SEND_BUFFER = 65536  # bytes; the system's own would hide a stalled reader for minutes


class Server:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._sockets: dict[int, Any] = {}
        try:
            self._server: Any = create_server(
                app,
                map=self._sockets,
                host=host,
                port=port,
                threads=THREADS,
                connection_limit=2 * MOST_CONNECTIONS,  # at its own limit it would accept nobody
                channel_request_lookahead=1,  # lets a request notice that its page has gone
                channel_timeout=30,
                outbuf_high_watermark=262144,
                max_request_body_size=MOST_ZIP_BYTES * 3 // 2,
                clear_untrusted_proxy_headers=True,
            )
        except (OSError, ValueError) as error:
            cause = str(getattr(error, "strerror", None) or error)
            raise Malformed("command.cannot_listen", host=host, port=port, detail=cause) from None
        self.port = int(getattr(self._server, "effective_port", port))
        adjustments = self._server.adj
        small_buffer = (socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        adjustments.socket_options = [*adjustments.socket_options, small_buffer]

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            wasyncore.loop(timeout=0.2, map=self._sockets, use_poll=True, count=1)
            self._hang_up()
        self._server.task_dispatcher.shutdown(timeout=0.2)
        wasyncore.close_all(self._sockets)

    def _hang_up(self) -> None:
        """On whoever has stopped reading, and in a crowd on whoever has been silent longest."""
        channels = [one for one in self._sockets.values() if isinstance(one, HTTPChannel)]
        cutoff = time.time() - _UNREAD_FOR
        unwanted = {c for c in channels if c.total_outbufs_len and c.last_activity < cutoff}
        if (excess := len(channels) - MOST_CONNECTIONS) > 0:
            unserved = (channel for channel in channels if not channel.requests)
            unwanted.update(sorted(unserved, key=lambda channel: channel.last_activity)[:excess])
        for channel in unwanted:
            channel.handle_close()
