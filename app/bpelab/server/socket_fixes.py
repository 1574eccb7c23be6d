"""The raw socket under a websocket, with the cures for what flask-sock and simple-websocket leave open."""

import selectors
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bpelab.server.config import Bounds

_PING_SECONDS = 25
_SEND_SECONDS = 30
_BACKLOG_MESSAGES = 8
_BACKLOG_POLL_SECONDS = 0.002
_CLOSING_SECONDS = 1


def socket_options(bounds: Bounds) -> dict[str, Any]:
    return {
        "max_message_size": bounds.message_kb * 1024,
        "receive_bytes": 1 << 16,
        "ping_interval": _PING_SECONDS,
        # The default selector costs a second descriptor for each client.
        "selector_class": getattr(selectors, "PollSelector", selectors.SelectSelector),
        # The reader must not keep the process alive after Ctrl-C.
        "thread_class": lambda target: threading.Thread(target=target, daemon=True),
    }


class PatchedSocket:
    """Stands in for the raw socket, which simple-websocket writes from two threads and reads without bound."""

    def __init__(self, raw: socket.socket) -> None:
        self._raw = raw
        self._writing = threading.Lock()
        self._ended = False
        self.backlog: Callable[[], int] = lambda: 0
        with suppress(OSError):  # A Unix socket has no such option.
            # Without it, the second of two quick sends waits some 40 ms for an acknowledgement.
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        raw.settimeout(_SEND_SECONDS)

    @classmethod
    def install(cls, environ: dict[str, Any]) -> "PatchedSocket":
        """Puts one in place of the request's raw socket. Call it before the handshake."""
        # Compression is accepted whenever it is offered, and doubles the memory of a connection.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        key = "werkzeug.socket" if "werkzeug.socket" in environ else "gunicorn.socket"
        environ[key] = patched = cls(environ[key])
        return patched

    def fileno(self) -> int:
        return self._raw.fileno()

    def recv(self, size: int) -> bytes:
        while self.backlog() > _BACKLOG_MESSAGES and not self._ended:
            time.sleep(_BACKLOG_POLL_SECONDS)
        return self._raw.recv(size)

    def sendall(self, data: bytes) -> None:
        with self._writing:
            self._raw.sendall(data)

    def close(self) -> None:
        """The reader calls this as it ends. The socket is the HTTP server's to close."""

    def end(self, reader: threading.Thread) -> None:
        """Shuts the socket down, or Werkzeug would write an HTTP response that a browser reports as an error."""
        self._ended = True
        reader.join(_CLOSING_SECONDS)
        with suppress(OSError):
            self._raw.shutdown(socket.SHUT_RDWR)
        reader.join(_CLOSING_SECONDS)
