"""BPE as the lecture gives it: count every pair, pick the best, merge it, and start again.

Read this first. `train.py` gives the same merges much faster, by recounting only around each merge.
A token is an id, and `spellings[id]` is its text. At byte level, each byte is spelled as one Latin-1 character.
"""

from collections import Counter
from itertools import pairwise

from bpelab.bpe.options import Options
from bpelab.bpe.setup import Pair

Words = dict[tuple[int, ...], int]
"""Each word's tokens, with its frequency, in corpus order."""


def train(frequencies: dict[str, int], options: Options, max_merges: int) -> list[tuple[str, str, int]]:
    """The merges as (left, right, count), for words that `words.count_words` has already cut from a corpus.

    >>> from bpelab.bpe.options import convention_options
    >>> train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, convention_options("textbook"), 4)
    [('e', 's', 9), ('es', 't', 9), ('est', '_', 9), ('l', 'o', 7)]
    """
    words, spellings = initialize(frequencies, options)
    merges = []
    for _ in range(max_merges):
        counts = count_pairs(words)
        if max(counts.values(), default=0) < options.min_count:
            break
        left, right = pair = pick_best(counts, spellings, options)
        words = {merge(word, pair, len(spellings)): frequency for word, frequency in words.items()}
        spellings.append(spellings[left] + spellings[right])
        merges.append((spellings[left], spellings[right], counts[pair]))
    return merges


def count_pairs(words: Words) -> Counter[Pair]:
    """Neighbours inside a word, overlaps included, weighted by its frequency, in the order first met.

    >>> count_pairs({(7, 7, 7, 8): 5})
    Counter({(7, 7): 10, (7, 8): 5})
    """
    counts: Counter[Pair] = Counter()
    for word, frequency in words.items():
        for pair in pairwise(word):
            counts[pair] += frequency
    return counts


def pick_best(counts: Counter[Pair], spellings: list[str], options: Options) -> Pair:
    """The pair with the top count. The tie rule decides among equals, and after that the first met wins."""
    top = max(counts.values())
    tied = {pair: (spellings[pair[0]], spellings[pair[1]]) for pair, count in counts.items() if count == top}
    match options.ties:
        case "first":
            return next(iter(tied))
        case "lowest-id":
            return min(tied)
        case "smallest":
            return min(tied, key=lambda pair: tied[pair])
        case "largest":
            return max(tied, key=lambda pair: tied[pair])
        case "shortest":
            return min(tied, key=lambda pair: (len(joined := "".join(tied[pair])), joined))


def merge(word: tuple[int, ...], pair: Pair, new: int) -> tuple[int, ...]:
    """The word with `new` in place of the pair, from left to right.

    >>> merge((7, 7, 7, 8), (7, 7), 9)
    (9, 7, 8)
    """
    merged: list[int] = []
    for token in word:
        if merged and (merged[-1], token) == pair:
            merged[-1] = new
        else:
            merged.append(token)
    return tuple(merged)


def initialize(frequencies: dict[str, int], options: Options) -> tuple[Words, list[str]]:
    """The words as base symbols, which are numbered in order of spelling, and those spellings."""
    words = {_symbols(word, options): frequency for word, frequency in frequencies.items()}
    all_bytes = [(chr(byte), False) for byte in range(256)]
    met = all_bytes if options.unit == "byte" else dict.fromkeys(symbol for word in words for symbol in word)
    ids = {symbol: id_ for id_, symbol in enumerate(sorted(met, key=lambda symbol: symbol[0]))}
    numbered = {tuple(ids[symbol] for symbol in word): frequency for word, frequency in words.items()}
    return numbered, [spelling for spelling, _ in ids]


def _symbols(word: str, options: Options) -> tuple[tuple[str, bool], ...]:
    """Each base symbol as (spelling, holds the marker), since a typed `_` is not the marker."""
    symbols = [(letter, False) for letter in (word.encode().decode("latin-1") if options.unit == "byte" else word)]
    if options.marker == "fused":
        symbols[-1] = (word[-1] + options.marker_text, True)
    elif options.marker != "none":
        symbols.insert(0 if options.marker == "start" else len(symbols), (options.marker_text, True))
    return tuple(symbols)
