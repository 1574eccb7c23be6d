"""Every form of table comes down to rows of cells. Finds the column of words and that of counts, and adds them."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

from bpelab._errors import quoted
from bpelab.corpus.cells import SPELLED, is_number, names_counts, names_words
from bpelab.corpus.table import Table

Row = tuple[int, Sequence[str]]
SAMPLE_ROWS, _MOST_COLUMNS = 60, 1000

_SHARE = re.compile(r"%|^\D?0[.,]\d*[1-9]|\.\d?[1-9]$")
_ONE_WORD = re.compile(rf'(?!".)[^\s,;:|]++|{SPELLED.pattern}')
_NO_ROW = (
    "is not a word and a count. Write it like “low 5”, with quotes around a word that holds spaces, "
    "or read the corpus as running text"
)
_TWO_COUNTS = "holds two numbers that could be the count. Remove one, or add a header that names “word” and “count”"


class _Columns(NamedTuple):
    word: int
    number: int
    width: int


def add_rows(table: Table, rows: Iterable[Row], header: Sequence[str] = (), delimiter: str = "") -> Table:
    """Adds rows that were cut at a delimiter, or otherwise. If no header is given, the first row may be one."""
    head = list(islice(rows := iter(rows), SAMPLE_ROWS))
    if not header and head[1:] and any(map(names_counts, head[0][1])) and not any(map(is_number, head[0][1])):
        line, header = head.pop(0)
        table.skipped.append((line, ", ".join(header)))
    if not (head and (columns := _choose_columns(table, header, head, delimiter))):
        table.misfits += SAMPLE_ROWS
        return table
    word, count, width = columns
    for line, cells in chain(head, rows):
        is_plain = len(cells) == width and cells[word].isalpha() and cells[count].isdecimal() and len(cells[count]) < 13
        if is_plain and cells[word] not in table.counts and (number := int(cells[count])):
            table.counts[cells[word]] = number  # Most rows need no more care.
            table.pairs += 1
        else:
            _add_row(table, line, cells, columns, delimiter)
    return table


def _add_row(table: Table, line: int, cells: Sequence[str], columns: _Columns, delimiter: str) -> None:
    word, count, width = columns
    # Between spaces an empty cell leaves no trace. An extra number may be the rest of a count, as in `the,1,200`.
    may_have_moved = (delimiter == " " and not count <= len(cells) <= width) or any(map(is_number, cells[width:]))
    if (
        len(cells) == 1 and delimiter == " " and word > count and is_number(cells[0])
    ):  # How `uniq -c` counts empty lines.
        table.add(line, "", cells[0])
    elif len(cells) == 1 and _ONE_WORD.fullmatch(cells[0]):
        table.add(line, cells[0], "")
    elif len(cells) == 1 and cells[0].startswith('"'):
        table.misfits += 1
        table.refuse(line, cells[0], "a quoted word holds a line break. Remove it, or write the table as JSON")
    elif len(cells) <= max(word, 1) or may_have_moved:
        table.misfits += 1
        table.refuse(line, "".join(cells[:1]), f"{quoted((delimiter or ', ').join(cells))} {_NO_ROW}")
    else:
        table.add(line, cells[word], cells[count].strip() if count < len(cells) else "")


def _choose_columns(table: Table, header: Sequence[str], rows: list[Row], delimiter: str) -> _Columns | None:
    """Where the words and the counts are. A header must name them if more than one column is spare."""
    width = max(2, len(header), mode(min(len(cells), _MOST_COLUMNS) for _, cells in rows))
    width, names = len(header) if header[1:] and any(map(names_counts, header)) else width, [*header, *[""] * width]
    values = [[cells[i] for _, cells in rows if i < len(cells) and cells[i]] for i in range(width)]
    numbers = [sum(map(is_number, column)) for column in values]
    filled = [i for i in range(width) if values[i] or width == 2]
    numeric = [i for i in filled if 2 * numbers[i] > len(values[i]) or (width == 2 and numbers[i])]
    wordiest = max(range(width), key=lambda i: min(len(values[i]) - numbers[i], len(rows) // 2 + 1))
    named = [i for i in numeric if names_counts(names[i])]
    named_words = [i for i in filled if i not in named and names_words(names[i]) and (named or delimiter != " ")]
    word = min(named_words, key=lambda i: (i in numeric, not names[i].isalpha()), default=wordiest)  # Not `word id`.
    counts = [i for i in named or numeric if i != word]
    counts = [i for i in counts if 2 * len(list(filter(_SHARE.search, values[i]))) <= len(rows)] or counts
    if not named and counts[1:] and counts[0] < word and len(set(values[counts[0]])) == len(values[counts[0]]):
        del counts[0]  # An index.
    spare = (0 if named_words else len({*filled} - {word, *numeric})) + (0 if named else len(counts) - 1)
    is_side_by_side = named_words[1:] and names[named_words[0]] == names[named_words[1]]
    if not counts or is_side_by_side or spare > (1 if named or (delimiter not in " :" and rows[1:]) else 0):
        return _Columns(0, 1, 2) if width == 2 else None
    count = max(counts, key=lambda i: names_counts(names[i]))
    table.is_sure |= bool(named_words and named)
    if counts[1:] and not header:
        table.refuse(rows[0][0], "", f"{quoted(delimiter.join(rows[0][1]))} {_TWO_COUNTS}")
    if spare or named[1:]:
        taken = [f"column {i + 1}" + (f" ({quoted(names[i])})" if names[i] else "") for i in (word, count)]
        table.notice = f"Took the words from {taken[0]} and the counts from {taken[1]}."
    return _Columns(word, count, width)
