"""Sessions with the same setup or tokenizer file share one copy, and all those together stay within a bound."""

import threading
from collections import OrderedDict
from typing import Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from bpelab._errors import InputError
from bpelab._limits import MB
from bpelab.engine.preparing import Order, Prepared

_RECENT = 16


class Sized(Protocol):
    def memory(self) -> int: ...


Item = TypeVar("Item", bound=Sized)


class RunCache:
    """An item lives while a session holds it. The last few outlive that, so that a reload need not train again."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._lock = threading.Lock()
        self._alive: WeakValueDictionary[object, Sized] = WeakValueDictionary()
        self._recent: OrderedDict[object, Sized] = OrderedDict()

    def find(self, order: Order) -> Prepared | None:
        with self._lock:
            return cast(Prepared | None, self._alive.get(order.key))

    def admit(self, prepared: Prepared) -> Prepared:
        return self.share(prepared.order.key, prepared)

    def share(self, key: object, item: Item) -> Item:
        with self._lock:
            if key not in self._alive:
                self._make_room(item.memory())
            self._recent[key] = shared = self._alive.setdefault(key, item)
            self._recent.move_to_end(key)
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
            return cast(Item, shared)

    def _make_room(self, needed: int) -> None:
        while needed + sum(item.memory() for item in self._alive.values()) > self._megabytes * MB:
            if not self._recent:
                raise InputError(
                    f"The server's runs together would pass its memory limit of {self._megabytes:,} MB. "
                    "Try a shorter corpus, or try again later."
                )
            self._recent.popitem(last=False)
