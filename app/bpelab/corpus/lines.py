"""Tables written line by line: tries each way to cut the lines into cells, and takes the one that fits best."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bpelab.corpus import margins
from bpelab.corpus.cells import QUOTED, is_number, names_counts, split_cells, unquote
from bpelab.corpus.columns import SAMPLE_ROWS, Row, add_rows
from bpelab.corpus.table import Line, Table
from bpelab.corpus.typed import typed_entries

_TYPED = ""  # In place of a delimiter.
_SAMPLE_OF_LINE = re.compile(r".{1,1000}$|.{1,1000}\d\)?(?=[\s,;])|.{1000}")  # A long one is cut after a count.
_MISCUT = re.compile(r"(?: \d+| freq\w*| count| [nf]|[-=]>|[:=,;|→×*：，；＝])$")
_TOTAL = re.compile(r"(?i)(?:(?:grand )?total|sum|summe|gesamt(?:ergebnis)?|итого|合[計计]):?")


def read_lines(text: str, is_forced: bool) -> Table:
    """The table that the lines hold. Unless that is forced, only a sample is read of what does not look like one."""
    head = [(n, _SAMPLE_OF_LINE.findall(row[:1010])[0]) for n, row in islice(margins.contents(text), SAMPLE_ROWS)]
    if (sideways := _sideways(text, head)) or not head:
        return add_rows(Table(text, []), sideways)
    top, header = margins.titles_and_header([row for _, row in head])
    first, is_named = head[top][1], margins.names_columns(header)
    footnotes = margins.footnotes(text, first)
    sample = [line for line in head[top:] if line not in footnotes]

    def read(delimiter: str, lines: Iterable[Line]) -> Table:
        table = Table(text, head[:top] + footnotes, is_sure=bool(re.search(f"^{QUOTED}|{QUOTED}$", first)))
        table.titles, table.misfits = 0 if is_named else top - bool(header), len(footnotes)
        # Any title has spaces, so there only known names make a header.
        has_names = delimiter and delimiter in header and (is_named or delimiter != " ")
        names = _aligned(split_cells(header, delimiter), split_cells(first, delimiter), delimiter) if has_names else []
        return add_rows(table, _rows(table, lines, header, delimiter), names, delimiter)

    usual = [
        sign for sign in margins.DELIMITERS if sign != "=" and 2 * sum(sign in row for _, row in sample) > len(sample)
    ]
    trials = {delimiter: read(delimiter, sample) for delimiter in (*usual, " ", _TYPED)}
    best = max(trials, key=lambda delimiter: _merit(trials[delimiter]))
    is_table = is_forced or trials[best].is_convincing()
    return _without_total(read(best, margins.numbered_lines(text))) if is_table else trials[best]


def _aligned(names: list[str], cells: list[str], delimiter: str) -> list[str]:
    """A header's names above a row's cells. pandas and R give none to the index, which is a number or the word."""
    if len(cells) == len(names) + 1 and (cells[0].isdecimal() or cells[0] == cells[1]):
        return ["", *names]
    return names if delimiter != " " or len(cells) == len(names) else []


def _merit(table: Table) -> tuple[int, ...]:
    """How well a sample was read. `world,` may be a word, but if most end like that, the lines were cut wrongly."""
    miscut = list(filter(_MISCUT.search, table.counts))
    has_typed_colon = len(table.counts) <= 30 and any(word[1:].endswith((":", "=", "：")) for word in miscut)
    return table.is_convincing(), -table.misfits, not has_typed_colon and 2 * len(miscut) < len(table.counts)


def _rows(table: Table, lines: Iterable[Line], header: str, delimiter: str) -> Iterator[Row]:
    set_aside, sign = dict(table.skipped), delimiter.strip(" ") or None
    for number, line in lines:
        if number in set_aside:
            continue
        if line.replace(delimiter, "").isalnum() and delimiter and line != header:  # Most lines need no more care.
            yield number, line.split(sign)
        elif (row := margins.content(line)) is None or row == header != "":  # Joined files repeat their header.
            table.skipped.append((number, line))
        elif row:
            for cells in typed_entries(row) if delimiter == _TYPED else [split_cells(row, delimiter)]:
                yield number, cells


def _sideways(text: str, head: list[Line]) -> list[Row]:
    """The rows of a line of words above a line of counts, or of words and counts that each have their own line."""
    cells = list(margins.contents(text)) if all(is_number(row) for _, row in head[3::2]) else []
    if len(head) == 2 and not re.search(r"[^\W\d]", head[1][1][40:]):
        sign = margins.delimiter_of(head[1][1].split(": ")[-1])  # Each line may have a label, such as `Counts:`.
        words, counts = (
            [(n, c) for c in split_cells(row.strip("| ").replace(": ", sign, 1), sign)] for n, row in cells
        )
        cells = list(chain(*zip(words, counts, strict=True))) if len(words) == len(counts) else []
    pairs = zip(cells[::2], [*cells[1::2], (0, "")], strict=False)  # The last word may have no count.
    rows: list[Row] = [(below or line, [unquote(word), count]) for (line, word), (below, count) in pairs]
    has_header = bool(rows and names_counts(rows[0][1][1]))
    fits = [is_number(count) and not is_number(word) for _, (word, count) in rows[has_header:] if count]
    return rows if len(fits) > 1 and all(fits) else []


def _without_total(table: Table) -> Table:
    last, total = next(reversed(table.counts.items()), ("", 0))
    if len(table.counts) > 2 and _TOTAL.fullmatch(last) and 2 * total == sum(table.counts.values()):
        del table.counts[last]
        table.skipped.append((table.text.count("\n", 0, table.text.rfind(last)) + 1, last))
    return table
