"""Carries tasks and outcomes between the server and its workers, at little cost to the sockets' loop."""

import copyreg
import pickle
import time
from dataclasses import replace
from functools import lru_cache
from typing import IO, Any
from weakref import WeakKeyDictionary

from bpelab.bpe.tokenizer import Tokenizer

_LARGE_READ = 1 << 15
_PAUSE_SECONDS = 0.004
_pickled: WeakKeyDictionary[Tokenizer, bytes] = WeakKeyDictionary()


def send(value: object, pipe: IO[bytes]) -> None:
    pickler = pickle.Pickler(pipe, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {**copyreg.dispatch_table, Tokenizer: _pickled_once}
    pickler.dump(value)


def receive(pipe: IO[bytes]) -> Any:
    return pickle.load(_Pausing(pipe))


def _pickled_once(tokenizer: Tokenizer) -> tuple[Any, ...]:
    """Each keystroke in a long text sends its tokenizer along, so both ends remember it."""
    if tokenizer not in _pickled:
        _pickled[tokenizer] = pickle.dumps(replace(tokenizer), pickle.HIGHEST_PROTOCOL)  # A copy has no tables.
    return _unpickled_once, (_pickled[tokenizer],)


@lru_cache(maxsize=2)
def _unpickled_once(pickled: bytes) -> Any:
    return pickle.loads(pickled)


class _Pausing:
    """A pipe that pauses at each large read, since unpickling holds the interpreter's lock until the next one."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self.readline, self.readinto = pipe, pipe.readline, pipe.readinto

    def read(self, size: int) -> bytes:
        if size > _LARGE_READ:
            time.sleep(_PAUSE_SECONDS)
        data: bytes = self._pipe.read(size)
        return data
