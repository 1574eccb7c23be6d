"""The incremental trainer: a merge touches only its own occurrences and their neighbours."""

from array import array
from collections import defaultdict

import numpy as np

from bpelab.bpe.layout import GAP, Ints, Layout
from bpelab.bpe.ranking import Entry, Ranking
from bpelab.bpe.ties import tie_key
from bpelab.bpe.vocabulary import Vocabulary

NEVER = 2**31 - 1
STRIDE = 4_000_037
"""A pair is the integer `left * STRIDE + right`. It exceeds any id, and is odd so that pairs hash apart."""


class Trainer:
    """Holds the corpus under the merges so far, with each pair's count and positions.

    A token writes its id in the first and the last cell that it covers, so its neighbours are one cell away on
    either side. With `l o w` at 1, 2, 3, merging `l o` into token 9 turns the cells `l o w` into `9 9 w`.
    A cell only ever takes newer ids, so a stale position fails a simple check and need not be removed.
    """

    def __init__(self, layout: Layout, vocabulary: Vocabulary, offsets: Ints) -> None:
        self.vocabulary = vocabulary
        self.total = layout.total
        self.counts: dict[int, int] = {}
        self.lost: dict[int, int] = {}
        """What the last merge took from each pair's count."""
        self.joined_by = array("i", [NEVER]) * len(layout.symbols)
        """The history: for each position, the token whose merge closed the gap before it."""
        self._offsets = offsets
        self._lengths = [1] * vocabulary.base
        self._positions: dict[int, array[int]] = {}
        # Object arrays make the lists share their integers: 8 bytes a cell instead of 40.
        self._cells: list[int] = np.array([*range(vocabulary.base), GAP], object)[layout.symbols].tolist()
        self._weights: list[int] = [0, *np.repeat(layout.counts.astype(object), np.diff(layout.starts)).tolist()]
        self._count_all_pairs(layout)
        self._tie_key = tie_key(vocabulary.options.ties, vocabulary)
        self.ranking = Ranking(self.counts, self._entry)

    def merge(self, pair: int) -> list[int]:
        """Merge left to right without overlap. Returns all the pair's occurrences, overlapping ones too."""
        left, right = divmod(pair, STRIDE)
        cells, lengths, joined_by = self._cells, self._lengths, self.joined_by
        reach = lengths[left]
        last = reach + lengths[right] - 1
        sites = [at for at in self._positions[pair] if cells[at] == left and cells[at + reach] == right]
        new = self.vocabulary.add(left, right, int(self._offsets[sites[0]]))
        lengths.append(last + 1)

        merged = []
        for at in sites:
            # In `z z z` the first merge takes the left token of the second site.
            if cells[at] == left:
                cells[at] = cells[at + reach] = cells[at + last] = joined_by[at + reach] = new
                merged.append(at)
        self.total -= sum(map(self._weights.__getitem__, merged))
        self._recount_around(merged, left, right, new)
        self.counts.pop(pair, None)
        self._positions.pop(pair, None)
        return sites

    def _recount_around(self, merged: list[int], left: int, right: int, new: int) -> None:
        """Move each neighbour's count from its pair with the old token to its pair with the new one."""
        cells, lengths = self._cells, self._lengths
        length = lengths[new]
        before: defaultdict[int, list[int]] = defaultdict(list)
        after: defaultdict[int, list[int]] = defaultdict(list)
        for at in merged:
            neighbour = cells[at - 1]
            if neighbour != GAP:
                before[neighbour].append(at - lengths[neighbour])
            after[cells[at + length]].append(at)
        after.pop(GAP, None)
        # `a b a b` becomes `ab ab`: one new pair, already seen from the right, and what it replaces is `b a`.
        after.pop(new, None)

        self.lost = {}
        for token, positions in before.items():
            self._replace((right if token == new else token) * STRIDE + left, token * STRIDE + new, positions)
        for token, positions in after.items():
            self._replace(right * STRIDE + token, new * STRIDE + token, positions)

    def _replace(self, old: int, new: int, positions: list[int]) -> None:
        counts = self.counts
        moved = counts[new] = sum(map(self._weights.__getitem__, positions))
        self._positions[new] = array("i", positions)
        if moved >= self.ranking.floor:
            self.ranking.offer(new)
        if counts[old] == moved:
            del counts[old], self._positions[old]
        else:
            counts[old] -= moved
            self.lost[old] = self.lost.get(old, 0) + moved

    def _entry(self, pair: int, count: int) -> Entry:
        left, right = divmod(pair, STRIDE)
        cells, positions, reach = self._cells, self._positions[pair], self._lengths[left]
        stale = 0
        while cells[positions[stale]] != left or cells[positions[stale] + reach] != right:
            stale += 1
        del positions[:stale]
        return (-count, *self._tie_key(left, right), positions[0], pair)

    def _count_all_pairs(self, layout: Layout) -> None:
        symbols = layout.symbols
        pairs, counts, positions, bounds = group_pairs(layout, np.arange(len(symbols), dtype=np.int32), symbols)
        self.counts.update(zip(pairs.tolist(), counts.tolist(), strict=True))
        for pair, start, end in zip(self.counts, bounds[:-1].tolist(), bounds[1:].tolist(), strict=True):
            self._positions[pair] = array("i", positions[start:end].tobytes())


def group_pairs(layout: Layout, starts: Ints, tokens: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Count every pair of neighbours in `tokens`, which begin at `starts`, gaps included.

    Returns the distinct pairs, their counts, all positions grouped by pair and ascending, and the groups' bounds.
    """
    inside = np.flatnonzero((tokens[:-1] != GAP) & (tokens[1:] != GAP))
    pairs = tokens[inside].astype(np.int64) * STRIDE + tokens[inside + 1]
    order = np.argsort(pairs, kind="stable")
    pairs, inside = pairs[order], inside[order]
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    words = np.cumsum(tokens == GAP, dtype=np.int32)[inside] - 1
    counts = np.add.reduceat(layout.counts[words], firsts) if len(firsts) else firsts
    return pairs[firsts], counts, starts[inside].astype(np.int32), np.append(firsts, len(pairs))
