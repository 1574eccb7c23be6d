"""What waits to be written to one client. Any thread may add to it."""

import threading

from bpelab.engine.wire import encode
from bpelab.protocol.replies import Reply

_OUTDATES = {kind: (kind,) for kind in ("frame", "progress", "room", "hosting", "alive")} | {
    "summary": ("summary", "frame")
}


class Outbox:
    """A queue of encoded messages. Only the newest frame is kept, so it stays small if the client stops reading."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[tuple[str, str | bytes]] = []

    def send(self, reply: Reply) -> None:
        for kind, encoded in encode(reply):
            self.put(kind, encoded)

    def put(self, kind: str, encoded: str | bytes) -> None:
        with self._lock:
            if kind in _OUTDATES:
                self._waiting = [waiting for waiting in self._waiting if waiting[0] not in _OUTDATES[kind]]
            self._waiting.append((kind, encoded))

    def take(self) -> list[str | bytes]:
        with self._lock:
            waiting, self._waiting = self._waiting, []
        return [encoded for _, encoded in waiting]
