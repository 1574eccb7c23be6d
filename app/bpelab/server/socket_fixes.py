"""The raw socket under a websocket, with the cures for what flask-sock and simple-websocket leave open."""

import os
import selectors
import socket
import threading
import time
from collections import deque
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
        self._unsent: deque[bytes] = deque()
        self._hurried: int | None = None
        self._can_hurry = os.name == "posix" and type(raw) is socket.socket  # Not one with TLS.
        self._ended = False
        self.backlog: Callable[[], int] = lambda: 0
        with suppress(OSError):  # A Unix socket has no such option.
            # Without it, the second of two quick sends waits some 40 ms for an acknowledgement.
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        raw.settimeout(_SEND_SECONDS)

    @classmethod
    def install(cls, environ: dict[str, Any]) -> "PatchedSocket":
        """Call before the handshake."""
        # Compression is accepted whenever it is offered, and doubles the memory of a connection.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        key = "werkzeug.socket" if "werkzeug.socket" in environ else "gunicorn.socket"
        environ[key] = wire = cls(environ[key])
        return wire

    def fileno(self) -> int:
        return self._raw.fileno()

    def recv(self, size: int) -> bytes:
        while self.backlog() > _BACKLOG_MESSAGES and not self._ended:
            time.sleep(_BACKLOG_POLL_SECONDS)
        return self._raw.recv(size)

    def sendall(self, data: bytes) -> None:
        self._unsent.append(data)
        if self._hurried != threading.get_ident():
            self.flush()

    def flush(self) -> None:
        with self._writing:
            while self._unsent:
                self._raw.sendall(self._unsent[0])
                self._unsent.popleft()

    def without_waiting(self, write: Callable[[], None]) -> bool:
        """Lets `write` send only what the system takes at once. False if `flush` or a later write must finish it."""
        if self._unsent or not self._can_hurry or not self._writing.acquire(blocking=False):
            return False
        self._hurried = threading.get_ident()
        try:
            write()
            while self._unsent:
                # A socket with a timeout is non-blocking underneath, and only its own methods wait.
                sent = os.write(self.fileno(), self._unsent[0])
                if rest := self._unsent.popleft()[sent:]:
                    self._unsent.appendleft(rest)
        except OSError:
            return False
        finally:
            self._hurried = None
            self._writing.release()
        return True

    def close(self) -> None:
        """The reader calls this as it ends. The socket is the HTTP server's to close."""

    def end(self, reader: threading.Thread) -> None:
        """Werkzeug would write an HTTP response after the closing frame, which a browser reports as an error."""
        self._ended = True
        reader.join(_CLOSING_SECONDS)
        with suppress(OSError):
            self._raw.shutdown(socket.SHUT_RDWR)
        reader.join(_CLOSING_SECONDS)
