"""Keeps the few best pairs in order while their counts fall."""

from bisect import insort
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

Entry = tuple[Any, ...]
"""(-count, tie key..., first position, pair): the smallest is the best."""

LEADERS = 12
_BAND = 4


class Ranking:
    """A heap that is checked when popped.

    A pair gains occurrences only in the merge that creates one of its tokens. From then on its count can only
    fall and its first position only rise, so an entry is never ranked too low, and one whose count still holds
    is exact. Pairs under `floor` stay out of the heap until the better ones run out: most never enter.
    """

    def __init__(self, counts: dict[int, int], entry: Callable[[int, int], Entry]) -> None:
        self._counts = counts
        self._entry = entry
        self._heap: list[Entry] = []
        self._leaders: list[Entry] = []
        self.floor = max(counts.values(), default=0) + 1

    def offer(self, pair: int) -> None:
        count = self._counts.get(pair, 0)
        if count >= self.floor:
            heappush(self._heap, self._entry(pair, count))

    def leaders(self) -> list[Entry]:
        count_of, heap = self._counts.get, self._heap
        leaders: list[Entry] = []
        for entry in self._leaders:
            if count_of(entry[-1]) == -entry[0]:
                leaders.append(entry)
            else:
                self.offer(entry[-1])

        while len(leaders) < LEADERS or (heap and heap[0] < leaders[-1]):
            if not heap:
                if self.floor == 1:
                    break
                self._lower_floor()
                continue
            entry = heappop(heap)
            if count_of(entry[-1]) != -entry[0]:
                self.offer(entry[-1])
                continue
            insort(leaders, entry)
            if len(leaders) > LEADERS:
                heappush(heap, leaders.pop())
        self._leaders = leaders
        return leaders

    def _lower_floor(self) -> None:
        ceiling = self.floor
        floor = self.floor = max(1, ceiling // _BAND)
        for pair in [pair for pair, count in self._counts.items() if floor <= count < ceiling]:
            self.offer(pair)
