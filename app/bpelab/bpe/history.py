"""A finished training with its whole history. Any step is read off directly, with no replay."""

from dataclasses import dataclass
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
        return self.contributions_at(self.occurrences(merge))

    def contributions_at(self, positions: Ints) -> Contributions:
        words, times = np.unique(self.layout.words_at(positions), return_counts=True)
        amounts = self.layout.counts[words] * times
        order = np.argsort(-amounts, kind="stable")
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

    def word_tokens(self, word: int, step: int) -> list[int]:
        tokens: list[int] = self.tokens_in(*self.layout.span(word), step)[1].tolist()
        return tokens

    def all_word_tokens(self, step: int) -> list[list[int]]:
        ids = self.tokens_in(0, len(self.joined_by), step)[1]
        gaps, flat = np.flatnonzero(ids < 0).tolist(), ids.tolist()
        return [flat[start + 1 : end] for start, end in pairwise(gaps)]

    def word_count(self, word: int) -> int:
        return int(self.layout.counts[word])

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
