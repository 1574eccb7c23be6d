"""A class's answers as a spreadsheet program saves them, and the same table with the marks added."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bpelab._errors import InputError, quoted
from bpelab.formats.spreadsheet import as_typed, write_rows
from bpelab.practice.questions import QUESTIONS

ADDED = ("right", "out_of", "first_wrong", "feedback")
_MOST_ROWS, _MOST_COLUMNS = 20_000, 500
_MOST_TITLES = 10
_ALIASES = {
    "initial_tokens": "tokens_at_start",
    "total_tokens": "tokens_at_end",
    "vocab_size": "vocabulary_size",
    "tokens": "encoding",
}
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９．", "0123456789.")
_NO_ANSWER = ("-", "–", "—")
"""What learning platforms write for a question that was left out."""


class ClassTable(NamedTuple):
    """The header and rows of a class's file."""

    header: list[str]
    rows: list[list[str]]
    first_row: int
    """The number that a spreadsheet shows beside the first of `rows`."""
    delimiter: str
    columns: dict[str, int]
    """The position of each column that marking reads."""

    def answers(self, row: list[str]) -> dict[str, str]:
        cells = {name: as_typed(row[at]).strip() if at < len(row) else "" for name, at in self.columns.items()}
        return {name: "" if cell in _NO_ANSWER else cell.translate(_WIDE_DIGITS) for name, cell in cells.items()}

    def with_marks(self, marks: Iterable[Sequence[object]]) -> tuple[str, list[str]]:
        """The file with the `ADDED` columns at its end, and notices about columns that had those names."""
        width = max(map(len, (self.header, *self.rows)))
        header, notices = _padded(self.header, width), []
        taken = [at for at, title in enumerate(header) if _name(title) in ADDED]
        was_marked = sorted(_name(header[at]) for at in taken) == sorted(ADDED)
        if was_marked:
            notices.append("The file was marked before. Its marks and feedback were replaced.")
        else:
            for at in taken:
                notices.append(f"The file’s own column {quoted(header[at])} was kept, with “(earlier)” after its name.")
                header[at] += " (earlier)"
        kept = [at for at in range(width) if not (was_marked and at in taken)]
        rows = zip((_padded(row, width) for row in (header, *self.rows)), (ADDED, *marks), strict=True)
        # Where a spreadsheet saves with semicolons it also expects them, but it never expects tabs in a .csv.
        delimiter = ";" if self.delimiter == ";" else ","
        return write_rows(([*(row[at] for at in kept), *added] for row, added in rows), delimiter), notices


def read_table(text: str) -> ClassTable:
    delimiter, titles = _find_header(text)
    reader, rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), []
    try:
        for row in islice(reader, titles, titles + _MOST_ROWS + 2):
            if len(row) > _MOST_COLUMNS:
                raise InputError(f"The file has more columns than the limit of {_MOST_COLUMNS}.")
            rows.append(row)
    except csv.Error as error:
        raise InputError(f"Row {titles + len(rows) + 1} is not valid CSV ({error}). Check its quotes.") from None
    header = rows.pop(0)
    if len(rows) > _MOST_ROWS:
        raise InputError(f"The file has more rows than the limit of {_MOST_ROWS:,}.")
    while rows and is_empty(rows[-1]):
        rows.pop()
    if not rows:
        raise InputError("The file has a header but no answers.")
    names = list(map(_name, header))
    columns = {name: names.index(name) for name in ("variant", "words", "merges", *QUESTIONS) if name in names}
    counts = Counter(names)
    if twice := [name for name in columns if counts[name] > 1]:
        raise InputError(f"More than one column is headed {quoted(twice[0])}. Rename those that are not to be marked.")
    return ClassTable(header, rows, titles + 2, delimiter, columns)


def is_empty(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter under which an early row has both needed columns, and the number of rows above that one."""
    for delimiter in ",;\t":
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            for titles, row in enumerate(islice(rows, _MOST_TITLES)):
                if {"variant", "merges"} <= set(map(_name, row)):
                    return delimiter, titles
    first = text.lstrip().partition("\n")[0]
    found = f"Its first line is {quoted(first, 100)}." if first else "It is empty."
    raise InputError(f"The file needs a header with the columns “variant” and “merges”. {found}")


def _name(title: str) -> str:
    """`Tokens at the start`, as the sheet has it, is the column `tokens_at_start`."""
    name = "_".join(word for word in re.findall(r"[^\W_]+", title.casefold()) if word != "the")
    return _ALIASES.get(name, name)


def _padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))
