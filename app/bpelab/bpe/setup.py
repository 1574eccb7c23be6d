"""Everything that decides a run. Training is a pure function of a Setup."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import Any, Literal

import msgspec

from bpelab._errors import InputError, quoted
from bpelab._limits import MAX_COUNT
from bpelab.bpe.options import Options

DEFAULT_MERGES = 10
ReadAs = Literal["counts", "list", "text"]
Pair = tuple[int, int]


class Original(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a corpus was read from, and the format that was asked for. Running text is its own `text`."""

    text: str = ""
    format: Literal["auto", "counts", "text"] = "auto"


class WordCount(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """One row of a table. It is stored and unpacked like a tuple, but takes half the memory."""

    word: str
    count: int

    def __iter__(self) -> Iterator[Any]:
        return iter((self.word, self.count))


class Corpus(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The material to train on: `text` for running text, else `counts` in order of first appearance.

    Lower-casing, NFC and splitting depend on the options, so they happen in training.
    """

    read_as: ReadAs
    counts: tuple[WordCount, ...] = ()
    text: str = ""
    original: Original | None = None
    """Training ignores it. The page shows it in the Words box, and reads it again when the options change."""

    @classmethod
    def of_counts(cls, rows: Iterable[tuple[str, int]], read_as: ReadAs = "counts") -> "Corpus":
        return cls(read_as, tuple(starmap(WordCount, rows)))

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickled one by one, a long table's rows would hold up the server on their way to a worker.
        words, counts = [row.word for row in self.counts], [row.count for row in self.counts]
        return _from_columns, (self.read_as, words, counts, self.text, self.original)

    def size(self) -> int:
        """Roughly its length in characters."""
        return len(self.text) + sum(len(row.word) + 1 for row in self.counts)


def _from_columns(read_as: ReadAs, words: list[str], counts: list[int], text: str, original: Original | None) -> Corpus:
    # A loop, unlike `map`, lets the server's other threads run meanwhile.
    rows = (WordCount(word, count) for word, count in zip(words, counts, strict=True))
    return Corpus(read_as, tuple(rows), text, original)


class Choice(msgspec.Struct, frozen=True, array_like=True):
    """A user's override: the pair of token ids to merge at a step, counted from 1, in place of the best pair."""

    step: int
    left: int
    right: int


class Setup(msgspec.Struct, frozen=True):
    """What is trained: a corpus, the options, the most merges to make, and the user's choices."""

    corpus: Corpus
    options: Options
    max_merges: int = DEFAULT_MERGES
    choices: tuple[Choice, ...] = ()

    def with_max_merges(self, max_merges: int) -> "Setup":
        """A copy with another maximum, and without the choices that lie beyond it."""
        return Setup(self.corpus, self.options, max_merges, tuple(c for c in self.choices if c.step <= max_merges))


def check_count(word: str, count: int) -> None:
    if count < 1:
        raise InputError(f"The count of {quoted(word)} must be 1 or more.")
    if count > MAX_COUNT:
        raise InputError(f"The count of {quoted(word)} is above the limit of 10^12.")
