"""From running text to words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, reduce

import regex

from bpelab._errors import InputError
from bpelab._limits import Limits
from bpelab.bpe.layout import GAP_BYTE
from bpelab.bpe.options import Options, Split
from bpelab.bpe.pieces import count_pieces
from bpelab.bpe.setup import Corpus

PATTERNS: dict[Split, str] = {
    "whitespace": r"\P{White_Space}+",
    "gpt2": r"""'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+""",
    "gpt4": r"""'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}"""
    r"""| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+""",
    "none": r"(?s).+",
}

# Every split but `none` starts a word at such a space, whatever lies on either side.
SAFE_CUT = re.compile(r" (?=\S)")


@cache
def word_pattern(split: Split) -> regex.Pattern[str]:
    return regex.compile(PATTERNS[split])


@cache
def _ascii_pattern(split: Split) -> re.Pattern[str]:
    classes = {r"\P{White_Space}": r"\S", r"\p{L}\p{N}": "A-Za-z0-9", r"\p{L}": "[A-Za-z]", r"\p{N}": "[0-9]"}
    return re.compile(reduce(lambda pattern, item: pattern.replace(*item), classes.items(), PATTERNS[split]), re.ASCII)


def find_words(text: str, split: Split) -> list[str]:
    """The standard library's engine is three times as fast, and ASCII needs no Unicode classes."""
    return (_ascii_pattern if text.isascii() else word_pattern)(split).findall(text)


def normalize(text: str, options: Options) -> str:
    if options.lowercase:
        text = text.lower()
    return unicodedata.normalize("NFC", text) if options.unit == "char" else text


def cut_at_specials(text: str, specials: Iterable[str]) -> list[str]:
    """Ordinary text at the even indexes and special strings at the odd ones. The longest special wins."""
    alternatives = "|".join(map(re.escape, sorted(specials, key=len, reverse=True)))
    return re.split(f"({alternatives})", text) if alternatives else [text]


def count_words(
    corpus: Corpus, options: Options, limits: Limits, report: Callable[[int, int], None] = lambda done, total: None
) -> dict[str, int]:
    """The distinct words in order of first appearance, with their frequencies."""
    if corpus.read_as == "text":
        words = _count_text(corpus.text, options, limits, report)
    else:
        words = _count_rows(corpus.counts, options)
    if not words:
        raise InputError("The corpus is empty: it holds no word.")
    return words


def _count_rows(rows: Iterable[tuple[str, int]], options: Options) -> dict[str, int]:
    words: dict[str, int] = {}
    for row, count in rows:
        for part in cut_at_specials(row, options.special)[::2] if options.special else (row,):
            if word := normalize(part, options):
                words[word] = words.get(word, 0) + count
    return words


def _count_text(text: str, options: Options, limits: Limits, report: Callable[[int, int], None]) -> dict[str, int]:
    sections = [normalize(section, options) for section in cut_at_specials(text, options.special)[::2]]
    if options.split == "none":
        return dict(Counter(filter(None, sections)))

    data = GAP_BYTE.join(section.encode() for section in sections)
    words: dict[str, int] = {}
    symbols = 0
    by_whitespace = options.split == "whitespace"
    for done, pieces in count_pieces(data, options.split):
        for piece, count in pieces:
            # Most pieces are plainly one word, and checking that is quicker than the pattern.
            is_word = piece.isascii() and (by_whitespace or piece.removeprefix(" ").isalpha())
            for word in (piece,) if is_word else find_words(piece, options.split):
                if word in words:
                    words[word] += count
                else:
                    words[word] = count
                    symbols += len(word)
        limits.check_symbols(symbols)
        report(done, len(data))
    return words
