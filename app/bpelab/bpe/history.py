"""A finished training with its whole history. Any step is read off directly, with no replay."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from bpelab.bpe.layout import Layout
from bpelab.bpe.options import Options
from bpelab.bpe.pair_index import STRIDE
from bpelab.bpe.setup import Choice, Pair
from bpelab.bpe.vocabulary import Vocabulary
from bpelab.text.word_counts import GAP_BYTE, Ints

StopReason = Literal["max-merges", "no-pairs", "min-count"]
_SHORT, _LISTED_TERMS = 64, 4


class PairCount(NamedTuple):
    """A row of a pair table: a pair and its count."""

    pair: Pair
    frequency: int
    lost: int = 0
    """What the previous merge took from the frequency."""


class Contributions(NamedTuple):
    """The words that hold a pair, how often each holds it, and what each adds to its count, largest first."""

    words: Ints
    times: Ints
    amounts: Ints

    def terms(self) -> "Terms":
        largest = zip(*(column[:_LISTED_TERMS].tolist() for column in self), strict=True)
        return Terms(list(largest), len(self.words), int(self.amounts.sum()))


class Terms(NamedTuple):
    """A pair's count as a sum: the (word, times, amount) of its largest terms, the number of terms, and the total."""

    largest: list[tuple[int, int, int]]
    words: int
    total: int

    def named(self, most: int) -> tuple[list[tuple[int, int, int]], int]:
        """The terms to write out, in corpus order, and the sum of the rest, which takes one of the `most` places."""
        named = sorted(self.largest[: most if self.words <= most else most - 1])
        return named, self.total - sum([amount for _, _, amount in named])


@dataclass(frozen=True, eq=False)
class Run:
    """A finished training, from which the words, counts and vocabulary at any step can be read.

    A `step` is a number of merges done, so step 0 is the start. Merge `m` leads from step `m - 1` to step `m`.
    """

    layout: Layout
    vocabulary: Vocabulary
    joined_by: Ints
    """For each position, the id of the token whose merge closed the gap before it."""
    merge_counts: list[int]
    totals: list[int]
    """Tokens in the corpus at each step."""
    distinct_pairs: list[int]
    top: Ints
    """(pair, count, lost) for the best pairs of each step, padded with zeros."""
    sites: Ints
    site_bounds: list[int]
    choices: tuple[Choice, ...]
    max_merges: int
    stopped: StopReason
    _last_contributions: dict[int, Contributions] = field(default_factory=dict, init=False, repr=False)

    @property
    def options(self) -> Options:
        return self.vocabulary.options

    @property
    def merges(self) -> int:
        return len(self.merge_counts)

    @property
    def word_total(self) -> int:
        return len(self.layout.counts)

    def pair(self, merge: int) -> Pair:
        return self.vocabulary.rules[merge - 1]

    def token(self, merge: int) -> int:
        return self.vocabulary.base + merge - 1

    def count(self, merge: int) -> int:
        return self.merge_counts[merge - 1]

    def is_choice(self, merge: int) -> bool:
        return any(choice.step == merge for choice in self.choices)

    def compression(self, step: int) -> float:
        return self.totals[0] / self.totals[step]

    def leaders(self, step: int) -> list[PairCount]:
        """The best pairs after `step` merges, in the tie rule's order."""
        return [PairCount(divmod(pair, STRIDE), count, lost) for pair, count, lost in self.top[step].tolist() if count]

    def occurrences(self, merge: int) -> Ints:
        """Where the merge's pair stood, ascending, overlaps included."""
        return self.sites[self.site_bounds[merge - 1] : self.site_bounds[merge]]

    def contributions(self, merge: int) -> Contributions:
        # A merge's four frames each ask for this, some more than once.
        if not (found := self._last_contributions.get(merge)):
            self._last_contributions.clear()
            found = self._last_contributions[merge] = self.contributions_at(self.occurrences(merge))
        return found

    def terms(self, merge: int) -> Terms:
        start, end = self.site_bounds[merge - 1 : merge + 1]
        if end - start > _SHORT or self.word_total > _SHORT:
            return self.contributions(merge).terms()
        starts = self.layout.starts.tolist()
        words = [bisect_left(starts, site + 1) - 1 for site in self.sites[start:end].tolist()]
        terms = [(word, words.count(word), words.count(word) * self.word_count(word)) for word in dict.fromkeys(words)]
        terms.sort(key=lambda term: -term[2])
        return Terms(terms[:_LISTED_TERMS], len(terms), self.count(merge))

    def contributions_at(self, positions: Ints) -> Contributions:
        """The positions must ascend."""
        each = self.layout.words_at(positions)
        is_edge = np.ones(len(each) + 1, bool)
        is_edge[1:-1] = each[1:] != each[:-1]
        edges = is_edge.nonzero()[0]
        words, times = each[edges[:-1]], edges[1:] - edges[:-1]
        amounts = self.layout.counts[words] * times
        order = (-amounts).argsort(kind="stable")
        return Contributions(words[order], times[order], amounts[order])

    def tokens_in(self, start: int, end: int, step: int) -> tuple[Ints, Ints]:
        """The positions and ids of the tokens between two token boundaries.

        A token's id is that of the last merge inside it, which is the largest id found there.
        """
        joined_by = self.joined_by[start:end]
        is_open = joined_by >= self.vocabulary.base + step
        starts = is_open.nonzero()[0]
        ids = np.maximum.reduceat(np.where(is_open, self.layout.symbols[start:end], joined_by), starts)
        return starts + start, ids

    def listed_tokens(self, start: int, end: int, step: int) -> tuple[list[int], list[int]]:
        """As `tokens_in`, in lists. For a word of ordinary length a plain loop is several times as fast as NumPy."""
        if end - start > _SHORT:
            positions, tokens = self.tokens_in(start, end, step)
            return positions.tolist(), tokens.tolist()
        newest, symbols = self.vocabulary.base + step, self.layout.symbols[start:end].tolist()
        starts: list[int] = []
        ids: list[int] = []
        for at, joined_by in enumerate(self.joined_by[start:end].tolist()):
            if joined_by >= newest:
                starts.append(start + at)
                ids.append(symbols[at])
            elif joined_by > ids[-1]:
                ids[-1] = joined_by
        return starts, ids

    def steps_unchanged(self, start: int, end: int, step: int) -> range:
        """The steps at which a short word has the same tokens as at `step`."""
        newest, closing = self.vocabulary.base + step, sorted(self.joined_by[start:end].tolist())
        done = bisect_left(closing, newest)
        first = closing[done - 1] - self.vocabulary.base + 1 if done else 0
        return range(first, closing[done] - self.vocabulary.base + 1)

    def word_tokens(self, word: int, step: int) -> list[int]:
        return self.listed_tokens(*self.layout.span(word), step)[1]

    def all_word_tokens(self, step: int) -> list[list[int]]:
        ids = self.tokens_in(0, len(self.joined_by), step)[1]
        gaps, flat = np.flatnonzero(ids < 0).tolist(), ids.tolist()
        return [flat[start + 1 : end] for start, end in pairwise(gaps)]

    def word_count(self, word: int) -> int:
        return int(self.layout.counts.item(word))

    def word_span(self, word: int) -> tuple[int, int]:
        """Where the word lies in the vocabulary's source, without its marker."""
        start, end = self.layout.source_starts[word : word + 2].tolist()
        marker = len(self.options.marker_text.encode())
        return (start + marker, end - 1) if self.options.marker == "start" else (start, end - 1 - marker)

    def word(self, word: int) -> str:
        start, end = self.word_span(word)
        return self.vocabulary.source[start:end].decode()

    def words(self) -> list[str]:
        spelled = self.vocabulary.source[1 : int(self.layout.source_starts[-1]) - 1].split(GAP_BYTE)
        unmark = str.removeprefix if self.options.marker == "start" else str.removesuffix
        return [unmark(word.decode(), self.options.marker_text) for word in spelled]

    def find_word(self, word: str) -> int | None:
        marker = self.options.marker_text
        spelled = marker + word if self.options.marker == "start" else word + marker
        end = int(self.layout.source_starts[-1])
        at = self.vocabulary.source.find(GAP_BYTE + spelled.encode() + GAP_BYTE, 0, end)
        return None if at < 0 else int(np.searchsorted(self.layout.source_starts, at + 1))

    def memory(self) -> int:
        """Roughly how many bytes this run occupies."""
        layout = self.layout
        arrays = (layout.symbols, layout.starts, layout.counts, layout.source_starts, self.joined_by, self.top)
        return sum(a.nbytes for a in arrays) + self.sites.nbytes + len(self.vocabulary.source) + 400 * self.merges
