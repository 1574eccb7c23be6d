"""Encodes a text once and records each merge, so that its tokens under any number of merges can be looked up."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate, compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bpelab.bpe.tokenizer import Tokenizer
from bpelab.text.pretokenize import AddedToken

LONGEST_COMPARED = 64
"""Longest match is quadratic in a word's length, so it is tried only up to this many symbols."""


class PlacedToken(NamedTuple):
    """A token of an encoded word, with the range of base symbols that it covers."""

    start: int
    end: int
    token: int


class Join(NamedTuple):
    """One use of a rule in a word: the rule's number, and the base symbols at which its two tokens start."""

    rule: int
    left: int
    right: int


class EncodedWord:
    """One word with every join that encoding makes in it, in order."""

    def __init__(self, tokenizer: Tokenizer, symbols: list[int]) -> None:
        self.symbols, self._rules = symbols, tokenizer.rules
        self._joins: list[int] = []
        tokenizer.merge(symbols, len(tokenizer.rules), self._joins)
        # A file may list a rule before the one that makes its token. It then waits for that later rule.
        self.times = list(accumulate(self._joins[::3], max))
        """For each join, the number of merges from which it happens."""
        self._last_read: tuple[int, list[int], list[int]] = (-1, [], [])

    @cached_property
    def joins(self) -> list[Join]:
        return list(map(Join, self._joins[::3], self._joins[1::3], self._joins[2::3]))

    def length(self, merges: int) -> int:
        return len(self.symbols) - bisect_right(self.times, merges)

    def tokens(self, merges: int, first: int = 0, count: int | None = None) -> list[PlacedToken]:
        bounds, tokens = self._read(merges)
        shown = range(len(tokens))[first:][:count]
        return [PlacedToken(bounds[index], bounds[index + 1], tokens[index]) for index in shown]

    def index_at(self, symbol: int, merges: int) -> int:
        """Which token holds a base symbol."""
        return bisect_right(self._read(merges)[0], symbol) - 1

    def _read(self, merges: int) -> tuple[list[int], list[int]]:
        done = bisect_right(self.times, merges)
        if self._last_read[0] != done:
            cells, is_start = self.symbols.copy(), bytearray([1]) * len(self.symbols)
            joins = iter(self._joins[: 3 * done])
            for rule, left, right in zip(joins, joins, joins, strict=True):
                cells[left], is_start[right] = self._rules[rule - 1][2], 0
            bounds = [*compress(range(len(cells)), is_start), len(cells)]
            self._last_read = done, bounds, list(compress(cells, is_start))
        return self._last_read[1:]


class EncodedText:
    """A text split into words, with each distinct word encoded once."""

    def __init__(self, tokenizer: Tokenizer, text: str) -> None:
        self.tokenizer, self.text = tokenizer, text
        self.words = list(tokenizer.pretokenizer.split(text))
        self._counts = Counter(self.words)
        distinct = (word for word in self._counts if isinstance(word, str))
        self.encoded = {word: EncodedWord(tokenizer, tokenizer.symbols(word)) for word in distinct}

    def length(self, word: str | AddedToken, merges: int) -> int:
        return 1 if isinstance(word, AddedToken) else self.encoded[word].length(merges)

    def total(self, merges: int) -> int:
        times, totals = self._totals
        return totals[bisect_right(times, merges)]

    @cached_property
    def unknown(self) -> int:
        if self.tokenizer.is_open:
            return 0
        lacking = ((word, encoded) for word, encoded in self.encoded.items() if min(encoded.symbols) < 0)
        return sum(self._counts[word] * sum(symbol < 0 for symbol in encoded.symbols) for word, encoded in lacking)

    @cached_property
    def _totals(self) -> tuple[list[int], list[int]]:
        saved: dict[int, int] = {}
        for word, encoded in self.encoded.items():
            count = self._counts[word]
            for time in encoded.times:
                saved[time] = saved.get(time, 0) + count
        initial = sum(count * self.length(word, 0) for word, count in self._counts.items())
        times = sorted(saved)
        return times, list(accumulate((-saved[time] for time in times), initial=initial))


_Spellings = dict[tuple[bytes, bool], tuple[int, int]]
_spellings: WeakKeyDictionary[Tokenizer, _Spellings] = WeakKeyDictionary()


def _merged_by_spelling(tokenizer: Tokenizer) -> _Spellings:
    """Maps each (spelling, holds the marker) to the first rule that makes it, and that rule's token."""
    if tokenizer not in _spellings:
        vocabulary = tokenizer.vocabulary
        _spellings[tokenizer] = {
            (vocabulary.raw(token), vocabulary.marked[token]): (rule, token)
            for rule, (_, _, token) in reversed(list(enumerate(tokenizer.rules, 1)))
            if vocabulary.sizes[token] <= 5 * LONGEST_COMPARED
        }
    return _spellings[tokenizer]


def longest_match(tokenizer: Tokenizer, symbols: list[int], merges: int) -> list[PlacedToken]:
    """Splits a word by taking the longest known token from the left. BPE does not do this; it is for comparison."""
    vocabulary, known = tokenizer.vocabulary, _merged_by_spelling(tokenizer).get
    raws = [vocabulary.raw(symbol) if symbol >= 0 else b"\xff\xff" for symbol in symbols]
    spelled, offsets = b"".join(raws), list(accumulate(map(len, raws), initial=0))
    opens, closes = (symbol >= 0 and vocabulary.marked[symbol] for symbol in (symbols[0], symbols[-1]))
    tokens, start, size = [], 0, len(symbols)
    while start < size:
        best = PlacedToken(start, start + 1, symbols[start])
        for end in range(size, start + 1, -1):
            found = known((spelled[offsets[start] : offsets[end]], (opens and not start) or (closes and end == size)))
            if found and found[0] <= merges:
                best = PlacedToken(start, end, found[1])
                break
        tokens.append(best)
        start = best.end
    return tokens
