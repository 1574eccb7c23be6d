"""Rows with cells: CSV, TSV, Markdown, aligned columns and records."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bpelab._errors import quoted
from bpelab.corpus.cells import QUOTED, is_number, names_counts, names_words, unquote
from bpelab.corpus.table import Line, Row, row_of

DELIMITERS = "\t|│;,，: "
_SPACED_CELL = re.compile(rf"{QUOTED}(?!\S)|\S++")
_SPELLED = re.compile(r"(?:\S )++\S*+|.* \S*</w>|.* _")
_SHARE = re.compile(r"%|^\D?0[.,]\d*[1-9]|\.\d?[1-9]$")
_MOST_COLUMNS = 50


def split_cells(text: str, delimiter: str) -> list[str]:
    """The cells of a row, without their quotes."""
    if delimiter == " ":
        return [unquote(cell) for cell in _SPACED_CELL.findall(text)]
    cells = text.split(delimiter)
    if delimiter == "|":
        cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", text)]
    elif '"' in text:
        with contextlib.suppress(csv.Error):  # A lone quote is a word like any other.
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
    return [cell if '"' + cell.replace('"', '""') + '"' in text else unquote(cell.strip()) for cell in cells]


class Choice(NamedTuple):
    """Which of a table's columns holds the words, and which the counts."""

    word: int
    number: int
    width: int
    is_named: bool = False
    is_ambiguous: bool = False
    notices: tuple[str, ...] = ()


def choose_columns(header: Sequence[str], rows: Sequence[Sequence[str]], *, strict: bool) -> Choice | None:
    """Where the words and the counts are. `strict` allows other columns only if a header tells them apart."""
    width = max(len(header), Counter(map(len, rows)).most_common(1)[0][0])
    if width > _MOST_COLUMNS:
        return None
    names = [*header, *[""] * width]
    values = [[row[i] for row in rows if i < len(row) and row[i]] for i in range(width)]
    filled = [i for i in range(width) if 2 * len(values[i]) > len(rows)]
    numeric = [i for i in filled if 2 * sum(map(is_number, values[i])) > len(values[i])]
    texts = [i for i in filled if i not in numeric]
    named_counts = [i for i in numeric if names_counts(names[i])]
    named_words = [i for i in filled if i not in named_counts and names_words(names[i])]
    if named_words:
        word = min(named_words, key=lambda i: (i in numeric, -names_words(names[i])))
    elif len(texts) == 1 or (len(texts) == 2 and not strict and len(set(values[texts[0]])) > max(1, len(rows) * 2 / 3)):
        word = texts[0]
    else:
        return None
    counts = named_counts or [i for i in numeric if i != word]
    counts = [i for i in counts if not any(map(_SHARE.search, values[i]))] or counts
    if (
        not named_counts
        and len(counts) > 1
        and counts[0] < word
        and len(set(values[counts[0]])) == len(values[counts[0]])
    ):
        del counts[0]  # An index.
    if not counts or (not named_counts and len(counts) > (1 if strict else 2)):
        return None
    count, is_named = max(counts, key=lambda i: names_counts(names[i])), bool(named_words and named_counts)
    taken = [f"column {i + 1}" + (f" ({quoted(names[i])})" if names[i] else "") for i in (word, count)]
    is_choice = len(counts) > 1 or len(named_counts) > 1 or (len(texts) > 1 and not is_named)
    notices = (f"Took the words from {taken[0]} and the counts from {taken[1]}.",) if is_choice else ()
    return Choice(word, count, width, is_named, len(counts) > 1 and not header, notices)


class Columns(NamedTuple):
    """A reader of delimited rows, which takes the word and the count from the same two cells of each."""

    delimiter: str
    choice: Choice

    def read(self, line: int, text: str) -> list[Row]:
        choice, cells = self.choice, split_cells(text, self.delimiter)
        if len(cells) == 1 and len(text.split(None, 1)) == 1 and not re.search('[,;:|]|^"[^"]+$', text):
            return [(line, cells[0], "", "doubtful")]
        # Between spaces an empty cell leaves no trace, so the others may have moved.
        shifted = self.delimiter == " " and (len(cells) > choice.width or len(cells) < choice.number < choice.word)
        # An extra number may be the rest of a count that was cut, as in `the,1,200`.
        overflows = len(cells) > choice.width and is_number(cells[choice.width])
        if len(cells) <= max(1, choice.word) or shifted or overflows:
            return [(line, text, "", "unreadable")]
        word, count = cells[choice.word], cells[choice.number].strip() if choice.number < len(cells) else ""
        is_sure = choice.is_named or f'"{word}"' in text
        if not is_sure and word.count(" ") > 1 and not _SPELLED.fullmatch(word):
            return [(line, word, count, "doubtful")]
        return [row_of(line, word, count, is_quoted=is_sure)]


def find_columns(sample: Sequence[Line], delimiter: str, has_header: bool) -> Columns | None:
    rows = [split_cells(text, delimiter) for _, text in sample]
    first = next((i for i, row in enumerate(rows) if len(row) > 1 and any(map(is_number, row))), None)
    if first is None or len(rows) <= has_header:
        return None
    first = 1 if has_header else first
    header, body = rows[first - 1] if first and len(rows[first - 1]) > 1 else [], rows[first:]
    if delimiter == " " and header:
        missing = len(body[0]) - len(header)  # pandas leaves its index column without a heading.
        header = [""] * missing + header if missing in (0, 1) else []
    choice = choose_columns(header, body, strict=delimiter in " :")
    # Two cells with a space between are a typed row, and a colon seldom divides more than two.
    if not choice or (
        choice.width == 2 and not choice.is_named if delimiter == " " else delimiter == ":" and choice.width > 2
    ):
        return None
    return Columns(delimiter, choice)
