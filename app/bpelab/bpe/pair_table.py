"""Every pair at one step, recounted from the history on request."""

import numpy as np

from bpelab.bpe.history import PairCount, Run
from bpelab.bpe.options import Ties
from bpelab.bpe.pair_index import STRIDE, group_pairs
from bpelab.bpe.setup import Pair
from bpelab.bpe.ties import tie_key


class PairTable:
    """The count of every pair after `step` merges. A Run itself stores only the best few."""

    def __init__(self, run: Run, step: int) -> None:
        self.run, self.step = run, step
        pairs, counts, positions, bounds = group_pairs(run.layout, *run.tokens_in(0, len(run.joined_by), step))
        order = np.lexsort((positions[bounds[:-1]], -counts))
        self._pairs, self._negated_counts = pairs[order], -counts[order]
        self._sorted_ties: dict[tuple[int, Ties], list[Pair]] = {}

    def __len__(self) -> int:
        return len(self._pairs)

    def count(self, pair: Pair) -> int:
        found = np.flatnonzero(self._pairs == pair[0] * STRIDE + pair[1])
        return -int(self._negated_counts[found[0]]) if len(found) else 0

    def rows(self, offset: int = 0, limit: int | None = None) -> list[PairCount]:
        """A page of the pairs, best first."""
        end = len(self) if limit is None else min(len(self), offset + limit)
        rows: list[PairCount] = []
        while (at := offset + len(rows)) < end:
            count = -int(self._negated_counts[at])
            first = int(np.searchsorted(self._negated_counts, -count))
            rows += [
                PairCount(pair, count) for pair in self._tied(count, self.run.options.ties)[at - first : end - first]
            ]
        return rows

    def best(self, rule: Ties) -> list[Pair]:
        """The pairs with the top count, in the order in which `rule` would pick them."""
        return self._tied(-int(self._negated_counts[0]), rule) if len(self) else []

    def _tied(self, count: int, rule: Ties) -> list[Pair]:
        if (count, rule) not in self._sorted_ties:
            key = tie_key(rule, self.run.vocabulary)
            pairs = [divmod(pair, STRIDE) for pair in self._pairs[self._negated_counts == -count].tolist()]
            # They are in corpus order and the sort is stable, which is the fallback to `first`.
            self._sorted_ties[count, rule] = sorted(pairs, key=lambda pair: key(*pair))
        return self._sorted_ties[count, rule]
