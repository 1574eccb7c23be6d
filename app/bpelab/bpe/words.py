"""How a convention's options turn a corpus, or a new text, into words."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from bpelab._errors import InputError
from bpelab._limits import Limits
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Corpus, WordCount
from bpelab.text.patterns import PATTERNS, find_words, sections_of
from bpelab.text.pretokenize import WORD_OR_BLANK, AddedToken, Pretokenizer, matches_of
from bpelab.text.word_counts import GAP_BYTE, count_pieces


def normalize(text: str, options: Options) -> str:
    if options.lowercase:
        text = text.lower()
    return unicodedata.normalize("NFC", text) if options.unit == "char" else text


def pattern_for(options: Options) -> str:
    return WORD_OR_BLANK if (options.split, options.unit) == ("whitespace", "byte") else PATTERNS[options.split]


def pretokenizer_for(options: Options, special_ids: Iterable[int]) -> Pretokenizer:
    added = tuple(map(AddedToken, options.special, special_ids))
    return Pretokenizer((added,), (partial(normalize, options=options),), (matches_of(pattern_for(options)),))


def count_words(
    corpus: Corpus, options: Options, limits: Limits, report: Callable[[int, int], None] = lambda done, total: None
) -> dict[str, int]:
    """The distinct words in order of first appearance, with their frequencies."""
    if corpus.read_as == "text":
        words = count_sections(sections_of(corpus.text, options.special), options, limits, report)
    else:
        words = _count_rows(corpus.counts, options)
    if not words:
        raise InputError("The corpus is empty: it holds no word.")
    return words


def _count_rows(rows: Iterable[WordCount], options: Options) -> dict[str, int]:
    words: dict[str, int] = {}
    for row in rows:
        for part in sections_of(row.word, options.special) if options.special else (row.word,):
            if word := normalize(part, options):
                words[word] = words.get(word, 0) + row.count
    return words


def count_sections(
    texts: list[str], options: Options, limits: Limits, report: Callable[[int, int], None] = lambda done, total: None
) -> dict[str, int]:
    """As `count_words`, for texts that no word may span."""
    sections = [normalize(text, options) for text in texts]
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
