"""Keeps the few best pairs in order while their counts fall."""

from array import array
from bisect import insort
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import Any

RankKey = tuple[Any, ...]
"""(-count, tie key..., first position, pair, slot): the smallest is the best."""

LEADERS = 12


class Ranking:
    """The best pairs in order, kept in a heap whose entries are checked against the current counts when popped.

    A pair gains occurrences only in the merge that creates one of its tokens. From then on its count can only
    fall and its first position only rise, so an entry is never ranked too low, and one whose count still holds
    is exact. Pairs with a low count wait outside the heap until the better ones run out: most never enter.
    """

    def __init__(self, counts: list[int], entry: Callable[[int], RankKey]) -> None:
        self._counts = counts
        self._entry = entry
        self._heap: list[RankKey] = []
        self._leaders: list[RankKey] = []
        self._waiting = [array("i") for _ in range(max(counts).bit_length() + 1)]
        """The slots not yet in the heap, grouped by the bit length of their count. Larger counts go to the heap."""

    def offer(self, slots: Iterable[int]) -> None:
        counts, waiting = self._counts, self._waiting
        bands = len(waiting)
        for slot in slots:
            if bits := counts[slot].bit_length():
                if bits < bands:
                    waiting[bits].append(slot)
                else:
                    heappush(self._heap, self._entry(slot))

    def leaders(self) -> list[RankKey]:
        counts, heap = self._counts, self._heap
        leaders: list[RankKey] = []
        for entry in self._leaders:
            if (count := counts[entry[-1]]) == -entry[0]:
                leaders.append(entry)
            elif count:
                self.offer(entry[-1:])

        while len(leaders) < LEADERS or (heap and heap[0] < leaders[-1]):
            if not heap:
                if not self._waiting:
                    break
                self.offer(self._waiting.pop())
                continue
            entry = heappop(heap)
            if counts[entry[-1]] != -entry[0]:
                self.offer(entry[-1:])
                continue
            insort(leaders, entry)
            if len(leaders) > LEADERS:
                heappush(heap, leaders.pop())
        self._leaders = leaders
        return leaders
