"""One round of a run as a learner meets it: the words, the counts, and the counts under each classic mistake."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from bpelab.bpe.history import Contributions, Run
from bpelab.bpe.layout import GAP
from bpelab.bpe.pair_index import STRIDE
from bpelab.bpe.pair_table import PairTable
from bpelab.bpe.setup import Pair
from bpelab.text.word_counts import Ints

_FIRST_WORDS = 400
_FIRST_ROWS = 16


class Round:
    """The words and counts just before merge number `merge`, which may be one past the run's last."""

    def __init__(self, run: Run, merge: int) -> None:
        self.run, self.merge, self.step = run, merge, merge - 1
        self.winner = run.pair(merge) if merge <= run.merges else None
        self.top = int(run.top[self.step, 0, 1])

    @cached_property
    def table(self) -> PairTable:
        return PairTable(self.run, self.step)

    @cached_property
    def unweighted(self) -> PairTable:
        layout = replace(self.run.layout, counts=np.ones(self.run.word_total, np.int64))
        return PairTable(replace(self.run, layout=layout), self.step)

    @cached_property
    def _cells(self) -> tuple[Ints, Ints]:
        return self.run.tokens_in(0, len(self.run.joined_by), self.step)

    @cached_property
    def words(self) -> list[list[int]]:
        return self.run.all_word_tokens(self.step)

    def pairs_in_order(self) -> list[Pair]:
        """The pairs in the order first met, which gives no hint of their counts."""
        left, right = self._cells[1][:-1], self._cells[1][1:]
        inside = (left != GAP) & (right != GAP)
        return list(dict.fromkeys(zip(left[inside].tolist(), right[inside].tolist(), strict=True)))

    def in_order(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Some of the pairs in that order. Common ones come early, so it reads only as many words as it must."""
        run, missing, ordered, word = self.run, set(pairs), [], 0
        while missing and word < run.word_total:
            end = min(2 * word + _FIRST_WORDS, run.word_total)
            tokens = run.tokens_in(int(run.layout.starts[word]), int(run.layout.starts[end]), self.step)[1]
            codes = tokens[:-1].astype(np.int64) * STRIDE + tokens[1:]
            firsts = ((_first(codes == left * STRIDE + right), (left, right)) for left, right in missing)
            ordered += [pair for _, pair in sorted(found for found in firsts if found[0] is not None)]
            missing, word = missing.difference(ordered), end
        return ordered

    def contributions(self, pair: Pair) -> Contributions:
        starts, tokens = self._cells
        return self.run.contributions_at(starts[:-1][(tokens[:-1] == pair[0]) & (tokens[1:] == pair[1])])

    @cached_property
    def best_without_marker(self) -> Pair | None:
        """The pair that would win if those that hold the marker were left out."""
        marked, start = self.run.vocabulary.marked, 0
        while rows := self.table.rows(start, start + _FIRST_ROWS):
            if found := [row.pair for row in rows if not (marked[row.pair[0]] or marked[row.pair[1]])]:
                return found[0]
            start += len(rows)
        return None

    def word_ending_in(self, token: int) -> int | None:
        """The first word that ends in the token, or in the token and then the marker alone."""
        tokens, vocabulary = self._cells[1], self.run.vocabulary
        ends = np.flatnonzero(tokens == GAP)[1:] - 1
        found = tokens[ends] == token
        if vocabulary.options.marker == "end":
            found |= (tokens[ends] == vocabulary.marked.index(True)) & (tokens[ends - 1] == token)
        return _first(found)

    def word_starting_with(self, token: int) -> int | None:
        tokens = self._cells[1]
        return _first(tokens[np.flatnonzero(tokens == GAP)[:-1] + 1] == token)

    def crossings(self) -> Counter[Pair]:
        """The pairs that span two words if the corpus is written as one line, each word as often as it occurs."""
        crossed: Counter[Pair] = Counter()
        for index, word in enumerate(self.words):
            crossed[word[-1], word[0]] += self.run.word_count(index) - 1
            if index:
                crossed[self.words[index - 1][-1], word[0]] += 1
        return +crossed

    def history(self, pair: Pair) -> Ints:
        """The pair's count at every step up to this round's.

        Its occurrences all exist once both tokens do, and each lasts until a gap in it or beside it is closed.
        """
        run, base = self.run, self.run.vocabulary.base
        born = max(0, max(pair) - base + 1)
        starts, tokens = run.tokens_in(0, len(run.joined_by), born)
        at = np.flatnonzero((tokens[:-1] == pair[0]) & (tokens[1:] == pair[1]))
        ends = np.minimum.reduce([run.joined_by[starts[at + gap]] for gap in range(3)]) - base + 1
        weights = run.layout.counts[run.layout.words_at(starts[at])]
        changes = np.zeros(self.step + 2, weights.dtype)
        np.subtract.at(changes, np.minimum(ends, self.step + 1), weights)
        changes[born] += weights.sum()
        return np.cumsum(changes[:-1])


def _first(found: Ints) -> int | None:
    return int(found.argmax()) if found.any() else None
