"""Payloads arrive in pieces after their message, within one budget for the whole server."""

import threading
import time
import weakref

from bpelab._errors import InputError
from bpelab._limits import MB, Limits
from bpelab.formats.document import check_stored_size
from bpelab.formats.saved import looks_saved
from bpelab.protocol.commands import Command, Open, Payload

_UNCOUNTED = 1 << 16
_STALLED_SECONDS = 60


class UploadBudget:
    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._used = 0
        self._lock = threading.RLock()  # A finalizer can run wherever memory is allocated.

    def reserve(self, size: int) -> Payload:
        """The bytes return to the budget when nothing holds the payload any more."""
        payload = Payload()
        if size > _UNCOUNTED:
            with self._lock:
                if self._used + size > self._megabytes * MB:
                    raise InputError(
                        f"The server is busy with its limit of {self._megabytes} MB of uploads. Try again in a moment."
                    )
                self._used += size
            weakref.finalize(payload, self._release, size)
        return payload

    def _release(self, size: int) -> None:
        with self._lock:
            self._used -= size


class Upload:
    """After a refusal the remaining pieces are counted and dropped."""

    def __init__(self, command: Command, budget: UploadBudget, limits: Limits) -> None:
        self.command = command
        self.missing = command.size
        self._budget, self._limits = budget, limits
        self._payload: Payload | None = None
        self._pieces: list[bytes] = []
        self._last_heard = time.monotonic()

    @property
    def was_refused(self) -> bool:
        return self.missing < self.command.size and not self._payload

    @property
    def has_stalled(self) -> bool:
        return self._payload is not None and time.monotonic() - self._last_heard > _STALLED_SECONDS

    def add(self, piece: bytes) -> Payload | None:
        """The payload, once it is whole."""
        is_first = self.missing == self.command.size
        self.missing -= len(piece)
        self._last_heard = time.monotonic()
        if self.missing < 0:
            raise InputError("More data arrived than was announced.")
        if is_first:
            if isinstance(self.command, Open) or looks_saved(piece):
                check_stored_size(self.command.size, self._limits, "The file")
            else:
                self._limits.check_file(self.command.size, "The file")
            self._payload = self._budget.reserve(self.command.size)
        if not self._payload:
            return None
        self._pieces.append(piece)
        if self.missing:
            return None
        self._payload.data = b"".join(self._pieces)
        return self._payload
