"""Identical setups share one run, and all runs together stay within a bound."""

import threading
from collections import OrderedDict
from weakref import WeakValueDictionary

from bpelab._errors import InputError
from bpelab._limits import MB
from bpelab.session.preparing import Order, Prepared

_RECENT_RUNS = 16


class RunCache:
    """A run lives while a session shows it. The last few outlive that, so that a reload need not train again."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._lock = threading.Lock()
        self._alive: WeakValueDictionary[object, Prepared] = WeakValueDictionary()
        self._recent: OrderedDict[object, Prepared] = OrderedDict()

    def find(self, order: Order) -> Prepared | None:
        with self._lock:
            return self._alive.get(order.key)

    def admit(self, prepared: Prepared) -> Prepared:
        key = prepared.order.key
        with self._lock:
            if key not in self._alive:
                self._make_room(prepared.memory())
            self._recent[key] = shared = self._alive.setdefault(key, prepared)
            self._recent.move_to_end(key)
            if len(self._recent) > _RECENT_RUNS:
                self._recent.popitem(last=False)
            return shared

    def _make_room(self, needed: int) -> None:
        while needed + sum(prepared.memory() for prepared in self._alive.values()) > self._megabytes * MB:
            if not self._recent:
                raise InputError(
                    f"The server's runs together would pass its memory limit of {self._megabytes:,} MB. "
                    "Try a shorter corpus, or try again later."
                )
            self._recent.popitem(last=False)
