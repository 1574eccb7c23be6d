"""From running text to words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import regex

from bpelab._errors import InputError
from bpelab._limits import Limits
from bpelab.bpe.options import Options, Split
from bpelab.bpe.setup import Corpus

PATTERNS = {
    "whitespace": r"\P{White_Space}+",
    "gpt2": r"""'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+""",
    "gpt4": r"""'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}"""
    r"""| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+""",
    "none": r"(?s).+",
}

# Every split but `none` starts a word at such a space, whatever lies on either side.
SAFE_CUT = re.compile(r" (?=\S)")
_CHUNK = 1 << 20
_CHUNKS_IN_BATCH = 8
_NO_SPACE = "\ud800"  # A lone surrogate, which no corpus holds.


@cache
def word_pattern(split: Split) -> regex.Pattern[str]:
    return regex.compile(PATTERNS[split])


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
    """Most of a text repeats, so count the pieces between spaces and run the pattern on the distinct ones only."""
    sections = [normalize(section, options) for section in cut_at_specials(text, options.special)[::2]]
    if options.split == "none":
        return dict(Counter(filter(None, sections)))

    find_words = word_pattern(options.split).findall
    words: dict[str, int] = {}
    symbols = done = 0
    for chunks in _batches(sections):
        pieces: Counter[str] = Counter()
        for chunk in chunks:
            # Pieces lose their leading space in the cut, so the one that never had it is flagged.
            first, *rest = SAFE_CUT.split(chunk)
            pieces[_NO_SPACE + first] += 1
            pieces.update(rest)
            done += len(chunk)
            report(done, len(text))
        for piece, count in pieces.items():
            for word in find_words(piece[1:] if piece[0] == _NO_SPACE else " " + piece):
                if word in words:
                    words[word] += count
                else:
                    words[word] = count
                    symbols += len(word)
        limits.check_symbols(symbols)
    return words


def _batches(sections: list[str]) -> Iterator[list[str]]:
    """Chunks cut at safe places, a few megabytes at a time, which bounds memory and lets limits refuse early."""
    batch: list[str] = []
    size = 0
    for section in sections:
        start = 0
        while start < len(section):
            cut = SAFE_CUT.search(section, start + _CHUNK)
            end = cut.start() if cut else len(section)
            batch.append(section[start:end])
            size += end - start
            start = end
            if size >= _CHUNKS_IN_BATCH * _CHUNK:
                yield batch
                batch, size = [], 0
    yield batch
