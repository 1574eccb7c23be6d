"""Rows with cells: CSV, TSV, Markdown, aligned columns and records."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bpelab._errors import quoted
from bpelab.corpus.cells import QUOTED, count_name_rank, is_number, unquote, word_name_rank
from bpelab.corpus.table import Line, TableRow, fit_of

DELIMITERS = ("\t", "|", "│", ";", ",", "，", ":", " ")
_QUOTE = re.compile("[\"'“”„‘’‚`«「]")
# The csv module would not say which cells were quoted, and only those keep their outer spaces.
_CELL = {d: re.compile(rf"[{d}] *+({QUOTED}(?= *+(?:[{d}]|$))|[^{d}]*+)") for d in DELIMITERS}
_CELL[" "] = re.compile(rf"{QUOTED}(?!\S)|\S++")
_SPELLED = re.compile(r"(?:\S )++\S*+|.* \S*</w>|.* _")
_MOST_COLUMNS = 50


def split_cells(text: str, delimiter: str) -> list[str]:
    """The cells of a row, with their quotes."""
    if delimiter == "|" and "\\|" in text:
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", text)]
    if not _QUOTE.search(text):
        return text.split() if delimiter == " " else [cell.strip() for cell in text.split(delimiter)]
    return ["" if cell == '""' else cell.strip() for cell in _CELL[delimiter].findall(delimiter + text)]


@dataclass(frozen=True)
class Columns:
    """Which column of a table holds the words, and which the counts."""

    word: int
    count: int
    width: int
    named: bool = False
    notice: str = ""
    ambiguous: bool = False


def choose_columns(header: Sequence[str], rows: Sequence[Sequence[str]], *, strict: bool) -> Columns | None:
    """Where the words and the counts are. `strict` allows other columns only if a header tells them apart."""
    width = max(len(header), Counter(map(len, rows)).most_common(1)[0][0])
    if width > _MOST_COLUMNS:
        return None
    values = [[row[i] for row in rows if i < len(row) and row[i]] for i in range(width)]
    filled = [i for i in range(width) if 2 * len(values[i]) > len(rows)]
    numeric = [i for i in filled if 2 * sum(is_number(unquote(cell)) for cell in values[i]) > len(values[i])]
    names = [unquote(name) for name in header] + [""] * (width - len(header))
    named_counts = sorted((i for i in numeric if count_name_rank(names[i])), key=lambda i: -count_name_rank(names[i]))
    named_words = sorted(
        (i for i in filled if i not in named_counts and word_name_rank(names[i])),
        key=lambda i: (i in numeric, -word_name_rank(names[i])),
    )
    texts = [i for i in filled if i not in numeric]
    if named_words:
        word = named_words[0]
    elif len(texts) == 1 or (len(texts) == 2 and not strict and _mostly_distinct(values[texts[0]])):
        word = texts[0]
    else:
        return None
    counts = named_counts[:1] or _likely_counts([i for i in numeric if i != word], word, values)
    if not counts or (len(counts) > 1 and (strict or len(counts) > 2)):
        return None
    named = bool(named_words and named_counts)
    guessed = not named and (len(counts) > 1 or len(texts) > 1)
    notice = f"Took the words from column {word + 1} and the counts from column {counts[0] + 1}." if guessed else ""
    return Columns(word, counts[0], width, named, notice, ambiguous=len(counts) > 1 and not header)


def _mostly_distinct(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and 3 * len(set(cells)) > 2 * len(cells)


def _likely_counts(numeric: list[int], word: int, values: Sequence[Sequence[str]]) -> list[int]:
    """The numeric columns that may hold counts, leaving out columns of shares and then an index column."""
    whole = [i for i in numeric if not any(re.search(r"%|^\D?0[.,]\d*[1-9]|\.\d?[1-9]$", cell) for cell in values[i])]
    candidates = whole or numeric
    if len(candidates) > 1 and candidates[0] < word and len(set(values[candidates[0]])) == len(values[candidates[0]]):
        return candidates[1:]
    return candidates


class ColumnLayout:
    """A reader of delimited rows, which takes the word and the count from the same two cells of each."""

    def __init__(self, delimiter: str, columns: Columns) -> None:
        self.columns = columns
        self._delimiter = delimiter

    def read(self, line: int, text: str) -> list[TableRow]:
        columns, cells = self.columns, split_cells(text, self._delimiter)
        if len(cells) == 1 and len(text.split(None, 1)) == 1 and not re.search('[,;:|]|^"[^"]+$', text):
            return [TableRow(line, unquote(text), "", "doubtful")]
        # Between spaces an empty cell leaves no trace, so the others may have moved.
        shifted = self._delimiter == " " and (len(cells) > columns.width or len(cells) < columns.count < columns.word)
        if len(cells) <= max(1, columns.word) or shifted or self._overflows(cells):
            return [TableRow(line, text, "", "unreadable")]
        typed = cells[columns.word]
        word, count = unquote(typed), unquote(cells[columns.count]).strip() if columns.count < len(cells) else ""
        fit = fit_of(typed, count)
        if columns.named and is_number(count):
            fit = "pair"
        elif word == typed and word.count(" ") > 1 and not _SPELLED.fullmatch(word):
            fit = "doubtful"
        return [TableRow(line, word, count, fit)]

    def _overflows(self, cells: Sequence[str]) -> bool:
        """Whether a row has an extra number, which may be the rest of a count that was cut, as in `the,1,200`."""
        return len(cells) > self.columns.width and is_number(cells[self.columns.width])

    def fault(self, line: Line) -> str:
        if not self.columns.ambiguous:
            return ""
        return (
            f"On line {line[0]}, {quoted(line[1])} holds two numbers that could be the count. "
            "Remove one column, or add a header that names the columns “word” and “count”."
        )


def column_layout(sample: Sequence[Line], delimiter: str, has_header: bool) -> ColumnLayout | None:
    rows = [split_cells(text, delimiter) for _, text in sample]
    first = next((i for i, row in enumerate(rows) if len(row) > 1 and any(is_number(unquote(c)) for c in row)), None)
    if first is None or len(rows) <= has_header:
        return None
    first = 1 if has_header else first
    header, body = rows[first - 1] if first and len(rows[first - 1]) > 1 else [], rows[first:]
    if delimiter == " " and header:
        missing = len(body[0]) - len(header)
        # pandas leaves its index column without a heading.
        header = [""] * missing + header if missing in (0, 1) else []
    columns = choose_columns(header, body, strict=delimiter in " :")
    if columns is None or (delimiter == ":" and columns.width != 2):
        return None
    return ColumnLayout(delimiter, columns)
