"""The incremental trainer: a merge touches only its own occurrences and their neighbours."""

from array import array
from collections.abc import Iterable

import numpy as np

from bpelab.bpe.layout import GAP, Layout
from bpelab.bpe.ranking import Ranking, RankKey
from bpelab.bpe.setup import Pair
from bpelab.bpe.ties import tie_key
from bpelab.bpe.vocabulary import Vocabulary
from bpelab.text.word_counts import Ints

NEVER = 2**31 - 1
STRIDE = 4_000_037
"""A pair is stored as the integer `left * STRIDE + right`. It exceeds any id."""

_NO_PAIR = 0
_MANY = 64
"""A pair with at least this many positions is merged with NumPy. Below it, plain Python is quicker."""

Moves = Iterable[tuple[int, int]]
"""For each new pair in order, the slot of the pair that it replaces and the count that it takes from it."""


class PairIndex:
    """Holds the corpus under the merges so far, with each pair's count and positions.

    Each pair gets a slot, a serial number, in the merge that creates it, and never gains a position later. So
    its positions are one slice of a shared array, and those where `_slot_at` now names another slot are stale.

    A token writes its id in the first and the last cell that it covers, so its neighbours are one cell away on
    either side. With `l o w` at 1, 2, 3, merging `l o` into token 9 turns the cells `l o w` into `9 9 w`.
    """

    def __init__(self, layout: Layout, vocabulary: Vocabulary, offsets: Ints) -> None:
        size = len(layout.symbols)
        pairs, counts, positions, bounds = group_pairs(layout, np.arange(size, dtype=np.int32), layout.symbols)
        self.vocabulary = vocabulary
        self.total = layout.total
        self.counts: list[int] = [0, *counts.tolist()]
        self.distinct_pairs = len(pairs)
        self.lost: dict[int, int] = {}
        """What the last merge took from each slot's count."""
        self.joined_by = array("i", [NEVER]) * size
        """The history: for each position, the token whose merge closed the gap before it."""
        self.sites = array("i")
        """Where each merged pair stood, overlaps included, one merge after another."""

        self._offsets = offsets
        self._lengths = array("i", [1]) * vocabulary.base
        # Gaps are stored as token 0. Only their length, 1, is ever read.
        self._cells = _packed(np.maximum(layout.symbols, 0))
        self._slot_at = array("i", [_NO_PAIR]) * size
        np.asarray(self._slot_at)[positions] = np.repeat(np.arange(1, len(bounds), dtype=np.int32), np.diff(bounds))
        self._positions = _packed(positions)
        self._bounds = _packed(np.append(0, bounds))
        self._base_pairs = pairs
        self._first_slots = [len(self.counts)]
        """Where the slots of each merge begin."""
        self._weights = np.repeat(np.append(0, layout.counts), np.diff(layout.starts, prepend=0))
        # A memoryview is quick to index, but cannot hold counts past 64 bits.
        self._weight_at = self._weights.tolist() if self._weights.dtype == object else self._weights.data
        self._tie_key = tie_key(vocabulary.options.ties, vocabulary)
        self.ranking = Ranking(self.counts, self._entry)
        self.ranking.offer(range(len(self.counts)))

    def find(self, left: int, right: int) -> int | None:
        """The pair's slot, if it is in any word."""
        merge = max(left, right) - self.vocabulary.base
        if merge >= 0:
            slots = range(*self._first_slots[merge : merge + 2])
        else:
            first, last = np.searchsorted(self._base_pairs, left * STRIDE + right + np.arange(2, dtype=np.int64))
            slots = range(first + 1, last + 1)
        return next((slot for slot in slots if self.counts[slot] and self._locate(slot)[1] == (left, right)), None)

    def merge(self, slot: int) -> None:
        """Merges the slot's pair everywhere, from left to right without overlap, and updates the counts."""
        first, (left, right) = self._locate(slot)
        new = self.vocabulary.add(left, right, int(self._offsets[first]))
        self._lengths.append(self._lengths[left] + self._lengths[right])
        positions = self._positions[self._bounds[slot] : self._bounds[slot + 1]]
        join = self._join_few if len(positions) < _MANY else self._join_many
        counts, first_new = self.counts, len(self.counts)
        lost = self.lost = {}
        emptied = 1
        for old, moved in join(slot, positions, self._lengths[left], new):
            counts.append(moved)
            counts[old] -= moved
            if not counts[old]:
                emptied += 1
            elif old < first_new:
                lost[old] = lost.get(old, 0) + moved
        # Overlaps have moved to other pairs, so what is left is what was merged.
        self.total -= counts[slot]
        counts[slot] = 0
        self.distinct_pairs += len(counts) - first_new - emptied
        self._first_slots.append(len(counts))
        self.ranking.offer(range(first_new, len(counts)))

    def _join_few(self, slot: int, positions: "array[int]", reach: int, new: int) -> Moves:
        """Write the new token, then give new slots to the pairs that it starts, and then to those that it ends.

        In that order, `a b a b` needs no special case: `b a` becomes `ab a`, which becomes `ab ab`.
        """
        cells, slot_at, lengths, joined_by = self._cells, self._slot_at, self._lengths, self.joined_by
        last = lengths[new] - 1
        sites = [at for at in positions if slot_at[at] == slot]
        self.sites.fromlist(sites)
        merged, previous = [], []
        for at in sites:
            # In `z z z` the first merge takes the left token of the second site.
            if slot_at[at] == slot:
                middle = at + reach
                cells[at] = cells[at + last] = joined_by[middle] = new
                slot_at[at] = slot_at[middle]
                slot_at[middle] = _NO_PAIR
                merged.append(at)
                previous.append(at - lengths[cells[at - 1]])
        return self._reslot_few(merged) + self._reslot_few(previous)

    def _reslot_few(self, positions: list[int]) -> list[tuple[int, int]]:
        """Gives the pairs at these positions new slots. Positions that shared a slot share a new one."""
        slot_at, weight_at, bounds, all_positions = self._slot_at, self._weight_at, self._bounds, self._positions
        groups: dict[int, list[int]] = {}
        for at in positions:
            if (old := slot_at[at]) in groups:
                groups[old].append(at)
            elif old != _NO_PAIR:
                groups[old] = [at]
        moves = []
        slot = len(bounds) - 1
        for old, group in groups.items():
            moved = 0
            for at in group:
                slot_at[at] = slot
                moved += weight_at[at]
            all_positions.fromlist(group)
            bounds.append(len(all_positions))
            moves.append((old, moved))
            slot += 1
        return moves

    def _join_many(self, slot: int, positions: "array[int]", reach: int, new: int) -> Moves:
        """`_join_few` in NumPy."""
        cells, slot_at, lengths = np.asarray(self._cells), np.asarray(self._slot_at), np.asarray(self._lengths)
        sites = np.asarray(positions)
        sites = sites[slot_at.take(sites) == slot]
        _extend(self.sites, sites)
        left, right = self.vocabulary.rules[-1]
        merged = (_without_overlaps(sites, reach) if left == right else sites).astype(np.intp)
        middles = merged + reach
        cells[merged] = cells[merged + (self._lengths[new] - 1)] = np.asarray(self.joined_by)[middles] = new
        slot_at[merged] = slot_at[middles]
        slot_at[middles] = _NO_PAIR
        previous = merged - lengths.take(cells[merged - 1])
        return [*self._reslot_many(merged, slot_at), *self._reslot_many(previous, slot_at)]

    def _reslot_many(self, positions: Ints, slot_at: Ints) -> Moves:
        """`_reslot_few` in NumPy."""
        # With the slot above the position in one integer, a plain sort groups them and keeps each group in order.
        keys = slot_at[positions].astype(np.int64)
        keys <<= 32
        keys |= positions
        keys.sort()
        keys = keys[keys.searchsorted((_NO_PAIR + 1) << 32) :]
        if not len(keys):
            return ()
        olds = (keys >> 32).astype(np.int32)
        positions = np.bitwise_and(keys, 0xFFFFFFFF, out=keys).astype(np.intp, copy=False)
        edges = _group_bounds(olds)
        firsts, slot = edges[:-1], len(self._bounds) - 1
        slot_at[positions] = np.arange(slot, slot + len(firsts), dtype=np.int32).repeat(edges[1:] - firsts)
        self._bounds.fromlist((edges[1:] + len(self._positions)).tolist())
        _extend(self._positions, positions)
        return zip(olds[firsts].tolist(), np.add.reduceat(self._weights[positions], firsts).tolist(), strict=True)

    def _locate(self, slot: int) -> tuple[int, Pair]:
        """The pair's first position and its tokens."""
        positions, slot_at, index = self._positions, self._slot_at, self._bounds[slot]
        while slot_at[at := positions[index]] != slot:
            index += 1
        # Skip the stale positions from now on. They fall into the previous slot's slice, where they are stale too.
        self._bounds[slot] = index
        left = self._cells[at]
        return at, (left, self._cells[at + self._lengths[left]])

    def _entry(self, slot: int) -> RankKey:
        first, (left, right) = self._locate(slot)
        return (-self.counts[slot], *self._tie_key(left, right), first, left * STRIDE + right, slot)


def group_pairs(layout: Layout, starts: Ints, tokens: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Count every pair of neighbours in `tokens`, which begin at `starts`, gaps included.

    Returns the distinct pairs, their counts, all positions grouped by pair and ascending, and the groups' bounds.
    """
    is_gap = tokens == GAP
    inside = np.flatnonzero(~(is_gap[:-1] | is_gap[1:]))
    if not len(inside):
        return inside.astype(np.int64), inside.astype(np.int64), inside, np.zeros(1, np.intp)
    # The narrowest type, because NumPy sorts 16 bits in linear time.
    width = int(tokens.max()) + 1
    narrow = tokens.astype(np.min_scalar_type(width * width - 1))
    keys = (narrow[:-1] * width + narrow[1:])[inside]
    order = np.argsort(keys, kind="stable")
    inside, bounds = inside[order], _group_bounds(keys[order])
    weights = np.append(0, layout.counts)[np.cumsum(is_gap, dtype=np.int32)[inside]]
    firsts = inside[bounds[:-1]]
    pairs = tokens[firsts].astype(np.int64) * STRIDE + tokens[firsts + 1]
    return pairs, np.add.reduceat(weights, bounds[:-1]), starts[inside].astype(np.int32, copy=False), bounds


def _group_bounds(keys: Ints) -> Ints:
    """Where each run of equal keys starts, and where the last ends."""
    is_bound = np.empty(len(keys) + 1, bool)
    is_bound[0] = is_bound[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=is_bound[1:-1])
    return is_bound.nonzero()[0]


def _without_overlaps(sites: Ints, reach: int) -> Ints:
    """The sites that merge when a token pairs with itself: every second one in a row such as `z z z z z`."""
    indexes = np.arange(len(sites), dtype=np.int32)
    run_starts = indexes.copy()
    run_starts[1:] *= sites[1:] - sites[:-1] != reach
    np.maximum.accumulate(run_starts, out=run_starts)
    kept: Ints = sites[(indexes - run_starts) & 1 == 0]
    return kept


def _packed(values: Ints) -> "array[int]":
    """The values as an `array`, which Python indexes quickly and NumPy can view without a copy."""
    packed = array("i")
    _extend(packed, values)
    return packed


def _extend(packed: "array[int]", values: Ints) -> None:
    packed.frombytes(values.astype(np.int32, copy=False).view(np.uint8).data)
