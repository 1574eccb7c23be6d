"""The threads that serve all sockets.

A thread for each socket spends more on being woken, and on waiting for the interpreter's lock, than on its frames.
"""

import asyncio
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

# Windows can watch only 512 sockets at once.
_SOCKETS_A_LOOP = 480
_CROWD = 20

Loop = asyncio.AbstractEventLoop


class EventLoops:
    """Hands out places in event loops, which start when they are first needed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._members: Counter[Loop] = Counter()

    @property
    def is_crowded(self) -> bool:
        with self._lock:
            return self._members.total() > _CROWD

    @contextmanager
    def place(self) -> Iterator[Loop]:
        with self._lock:
            loop = next((loop for loop, members in self._members.items() if members < _SOCKETS_A_LOOP), None)
            if not loop:
                loop = asyncio.SelectorEventLoop()
                threading.Thread(target=loop.run_forever, name="sockets", daemon=True).start()
            self._members[loop] += 1
        try:
            yield loop
        finally:
            with self._lock:
                self._members[loop] -= 1
