"""A websocket that never blocks. flask-sock makes the handshake, and this carries on from there."""

import socket
import ssl
import time
from collections import deque
from contextlib import suppress
from typing import Any

from wsproto import WSConnection, events
from wsproto.connection import ConnectionState
from wsproto.frame_protocol import CloseReason

_READ_BYTES = 1 << 16
_PING_SECONDS = 25
_WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class Channel:
    """Turns a socket's bytes into messages and back. Any method raises `OSError` once the client has gone."""

    def __init__(self, raw: socket.socket, protocol: WSConnection, largest_message: int) -> None:
        self.raw, self._protocol, self._largest = raw, protocol, largest_message
        self.received: deque[str | bytes] = deque()
        self.unsent: deque[memoryview] = deque()
        self._parts: list[Any] = []
        self._size = 0
        self._heard_at, self._is_pinged = time.monotonic(), False
        raw.setblocking(False)
        with suppress(OSError):  # A Unix socket has no such option.
            # Without it, the second of two quick sends waits some 40 ms for an acknowledgement.
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def read(self) -> None:
        try:
            data = self.raw.recv(_READ_BYTES)
        except _WOULD_BLOCK:
            return
        self._heard_at, self._is_pinged = time.monotonic(), False
        self._protocol.receive_data(data or None)
        for event in self._protocol.events():
            if isinstance(event, events.Message):
                self._add(event)
            elif isinstance(event, events.Ping):
                self._write(event.response())
            elif isinstance(event, events.CloseConnection):
                self.close(event.code)
                raise ConnectionAbortedError

    def send(self, message: str | bytes) -> None:
        self._write(events.TextMessage(message) if isinstance(message, str) else events.BytesMessage(message))

    def flush(self) -> None:
        """Writes as much as the system takes at once."""
        while self.unsent:
            try:
                sent = self.raw.send(self.unsent[0])
            except _WOULD_BLOCK:
                return
            if rest := self.unsent.popleft()[sent:]:
                self.unsent.appendleft(rest)
                self._heard_at = time.monotonic()  # A client that takes a long download is still there.

    def check_alive(self, now: float) -> None:
        if now - self._heard_at > 2 * _PING_SECONDS:
            raise TimeoutError
        if now - self._heard_at > _PING_SECONDS and not self._is_pinged:
            self._is_pinged = True
            self._write(events.Ping())

    def close(self, code: int = CloseReason.NORMAL_CLOSURE) -> None:
        """Also shuts the socket down, or Werkzeug would write an HTTP response that a browser reports as an error."""
        with suppress(OSError):
            if self._protocol.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING):
                self._write(events.CloseConnection(code))
                self.flush()
        with suppress(OSError):
            self.raw.shutdown(socket.SHUT_RDWR)

    def _add(self, part: events.Message[Any]) -> None:
        self._parts.append(part.data)
        self._size += len(part.data) or 1
        if self._size > self._largest:
            self.close(CloseReason.MESSAGE_TOO_BIG)
            raise ConnectionAbortedError
        if part.message_finished:
            self.received.append(("" if isinstance(part, events.TextMessage) else b"").join(self._parts))
            self._parts, self._size = [], 0

    def _write(self, event: events.Event) -> None:
        self.unsent.append(memoryview(self._protocol.send(event)))
