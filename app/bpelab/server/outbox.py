"""What waits to be written to one client. Any thread may add, and one at a time writes."""

import threading
from collections.abc import Callable

import msgspec

from bpelab.protocol.replies import File

_OUTDATES = {kind: (kind,) for kind in ("frame", "progress", "room", "hosting")} | {"summary": ("summary", "frame")}


class Outbox:
    """It stays small for a client that has stopped reading, since only the newest frame is kept."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._writer = threading.get_ident()
        self._lock = threading.Lock()
        self._waiting: list[tuple[str, str | bytes]] = []

    def send(self, message: msgspec.Struct) -> None:
        if isinstance(message, File):
            self.put("data", message.data)
            message = msgspec.structs.replace(message, data=b"")
        self.put(str(message.__struct_config__.tag), msgspec.json.encode(message).decode())

    def put(self, kind: str, encoded: str | bytes) -> None:
        with self._lock:
            if kind in _OUTDATES:
                self._waiting = [waiting for waiting in self._waiting if waiting[0] not in _OUTDATES[kind]]
            self._waiting.append((kind, encoded))
        if threading.get_ident() != self._writer:
            self._wake()

    def take(self) -> list[str | bytes]:
        with self._lock:
            waiting, self._waiting = self._waiting, []
        return [encoded for _, encoded in waiting]
