"""Tables that do not put a word and its count on the same line."""

from collections.abc import Sequence
from itertools import zip_longest

from bpelab.corpus.cells import count_name_rank, is_number, unquote, word_name_rank
from bpelab.corpus.columns import DELIMITERS, split_cells
from bpelab.corpus.table import FoundTable, Line, TableRow, fit_of


def read_sideways(lines: Sequence[Line]) -> FoundTable | None:
    return _two_rows(lines[0], lines[1]) if len(lines) == 2 else _one_cell_a_line(lines)


def _two_rows(upper: Line, lower: Line) -> FoundTable | None:
    """The words in one row, and their counts in the next."""
    for delimiter in DELIMITERS:
        words, counts = (split_cells(text.strip("| "), delimiter) for _, text in (upper, lower))
        if counts and count_name_rank(counts[0]):
            words, counts = words[1:], counts[1:]
        if len(words) == len(counts) > 1 and all(map(is_number, counts)) and not any(map(is_number, words)):
            if any(map(word_name_rank, words)) and any(map(count_name_rank, words)):
                return None
            return FoundTable(
                [TableRow(lower[0], unquote(w), c, fit_of(w, c)) for w, c in zip(words, counts, strict=True)]
            )
    return None


def _one_cell_a_line(lines: Sequence[Line]) -> FoundTable | None:
    """Reads words and counts that each have their own line, as when a table is pasted from a slide or a PDF."""
    start = 2 if len(lines) > 2 and word_name_rank(lines[0][1]) and count_name_rank(lines[1][1]) else 0
    words, counts = lines[start::2], lines[start + 1 :: 2]
    if len(counts) < 2 or not all(is_number(count) for _, count in counts):
        return None
    if any(is_number(word) or len(word.split(None, 1)) > 1 for _, word in words):
        return None
    rows = zip_longest(words, counts, fillvalue=(words[-1][0], ""))
    entries = [TableRow(line, unquote(word.strip()), count, fit_of(word, count)) for (_, word), (line, count) in rows]
    return FoundTable(entries, list(lines[:start]))
