"""Tables written line by line: finds the layout that fits best, and what lies above and below the rows."""

import re
from collections.abc import Sequence

from bpelab.corpus.cells import count_name_rank, is_number, word_name_rank
from bpelab.corpus.columns import DELIMITERS, ColumnLayout, column_layout
from bpelab.corpus.pairs import PairLayout
from bpelab.corpus.sideways import read_sideways
from bpelab.corpus.table import FoundTable, Line, TableRow

RowLayout = PairLayout | ColumnLayout

_SAMPLE_ROWS = 60
_SAMPLE_ROW_LENGTH = 500
_MOST_TITLES = 10
_INVISIBLE = " \xa0\u3000\u200b\u200e\u200f\ufeff\f\v"
_DECORATION = re.compile(r"[-=+|:,;\s─-╿]{3,}+|[,;|]\s*+|[,;]{2}|\"\"(?:[,;\t]\"\")++|```\w*+|(?i:\"?sep=.\"?[,;]*+)")
_REMARK = re.compile(
    r"(?:#++|//)\s++(?![\s:=,;|(x×]*+[-\d.,]++\)?$).*|#[^\W\d]++(?: [^\W\d]++){2}.*"
    r"|(?:Name: .{0,80})?dtype: \w++|\[\d++ rows x \d++ columns\]|Out ?\[\d++\]:|>>> .*[^\d]"
)
_TRAILING_COMMENT = re.compile(r"(?<=[\d,)])\s++(?:#|//)\s*+[^\W\d]")
_BULLET = re.compile(
    r"(?:[•◦▪●○■‣►➢\uf0a7\uf0b7]\s*+|(?:[-–—*+·]|\d{1,6}[.)]|\(\d{1,6}\)(?=\D++\d)|\(?[a-z]\))\s++)(?![\s:=,;|(x×]*+[-\d.,]++\)?$)(?=\S)"
)
_NOT_A_HEADING = re.compile(
    r"(?i:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|many|n/?a|nan|inf|none|null)"
    r"|(?!#$)(?i:about|approx|around|ca|circa|over|under)?\W*+(?:\d.*)?"
    r"|#(?:N/A|[A-Z/0]{3,12}[!?])|Err:\d++"  # A spreadsheet's errors.
)
# How a spreadsheet writes a word that holds a line break.
_BROKEN_CELL = re.compile(r'^"[^"\n]*+(?<![\d"])\n[^"\n]*+"[,;\t]\d', re.MULTILINE)


def read_lines(text: str) -> FoundTable:
    lines, remarks = _content_lines(text)
    if sideways := read_sideways(lines):
        sideways.skipped += remarks
        return sideways
    start = _named_header(lines)
    titles, lines = lines[: start or 0], lines[start or 0 :]
    if start is not None:  # Joined files repeat their header.
        titles += [line for line in lines[1:] if line[1] == lines[0][1]]
        lines = [lines[0], *(line for line in lines if line[1] != lines[0][1])]
    has_header = start is not None
    sample = [(number, shortened_row(row)) for number, row in lines[:_SAMPLE_ROWS]]
    layout = max(_layouts(sample, has_header), key=lambda layout: _merit(layout, _read(layout, sample, has_header)))
    table = _read(layout, lines, has_header)
    table.skipped += remarks + titles
    if '"' in text and (broken := _BROKEN_CELL.search(text)):
        line = text.count("\n", 0, broken.start()) + 1
        table.fault = f"On line {line}, a quoted word holds a line break. Remove it, or write the table as JSON."
    return table


def shortened_row(row: str) -> str:
    """The start of a long row, cut after a count or else after a word so that it reads like the whole."""
    if len(row) <= _SAMPLE_ROW_LENGTH:
        return row
    whole_entries = re.match(r"\W*\d.*\d\W+[^\W\d]\w*(?=[\s,;])|.*\d\)?(?=[\s,;])", row[:_SAMPLE_ROW_LENGTH])
    return whole_entries[0] if whole_entries else row[:_SAMPLE_ROW_LENGTH].strip() or "…"


def _content_lines(text: str) -> tuple[list[Line], list[Line]]:
    lines: list[Line] = []
    remarks: list[Line] = []
    for number, row in enumerate(text.split("\n"), 1):
        # A leading tab is an empty cell, so it stays.
        row = row.strip(_INVISIBLE).rstrip()
        if row[:2].isalpha() and "#" not in row and "//" not in row and row[-1].isdecimal() and "dtype" not in row:
            lines.append((number, row))  # The usual row, spared the searches below.
            continue
        if not row or _DECORATION.fullmatch(row):
            continue
        if _REMARK.fullmatch(row):
            remarks.append((number, row))
            continue
        if ("#" in row or "//" in row) and (comment := _TRAILING_COMMENT.search(row)):
            row = row if is_number(row[: comment.start()]) else row[: comment.start()]
        bullet = _BULLET.match(row.lstrip())
        lines.append((number, row.lstrip()[bullet.end() :] if bullet else row))
    return lines, remarks


def _named_header(lines: Sequence[Line]) -> int | None:
    """The position of a row like `word,count`."""
    found = None
    numbers_above = False
    for position, (_, row) in enumerate(lines[: min(_MOST_TITLES, len(lines) - 1)]):
        parts = re.findall(r"\w+", row[:200])
        has_number = any(part[0].isdecimal() for part in parts)
        if has_number and found is not None:
            break
        names_word = any(map(word_name_rank, parts))
        if not has_number and max(map(count_name_rank, parts), default=0) > (0 if names_word else 1):
            is_short = len(parts) <= 5 or _delimiter(row) in "\t|,;"
            found = position if is_short and (names_word or not numbers_above) else found
        numbers_above |= has_number
    return found


def _layouts(sample: Sequence[Line], has_header: bool) -> list[RowLayout]:
    """The ways in which these rows might be read, in order of preference."""
    layouts: list[RowLayout] = [PairLayout(sample, count_first=False), PairLayout(sample, count_first=True)]
    used = (delimiter for delimiter in DELIMITERS if any(delimiter in row for _, row in sample) or delimiter == " ")
    return layouts + [layout for delimiter in used if (layout := column_layout(sample, delimiter, has_header))]


def _merit(layout: RowLayout, table: FoundTable) -> tuple[bool, int, bool, int, float]:
    pair_lines = {entry.line for entry in table.entries if entry.fit == "pair"}
    readable = sum(entry.fit != "unreadable" and is_number(entry.count_text) for entry in table.entries)
    named = isinstance(layout, ColumnLayout) and layout.columns.named
    return table.is_convincing(), len(pair_lines), named, readable, table.share_of_pairs()


def _read(layout: RowLayout, lines: Sequence[Line], has_header: bool) -> FoundTable:
    skipped, lines = list(lines[:has_header]), lines[has_header:]
    start, end = _first_row(layout, lines, has_header), _end_of_rows(layout, lines)
    entries = [entry for line in lines[start:end] for entry in _entries(layout, line)]
    table = FoundTable(
        entries, [*skipped, *lines[:start], *lines[end:]], guessed_titles=start, footers=len(lines) - end
    )
    table.may_end_in_total = True
    if isinstance(layout, ColumnLayout) and entries:
        table.notices += filter(None, [layout.columns.notice])
        table.fault = layout.fault(lines[start])
    return table


def _entries(layout: RowLayout, line: Line) -> list[TableRow]:
    return layout.read(line[0], line[1] if isinstance(layout, ColumnLayout) else line[1].lstrip())


def _delimiter(row: str) -> str:
    return next((sign for sign in "\t|;:=," if sign in row.lstrip().rstrip(",;")), " ")


def _first_row(layout: RowLayout, lines: Sequence[Line], has_header: bool) -> int:
    """How many lines at the top are titles or a header."""
    delimiters = [_delimiter(row) for _, row in lines[:_SAMPLE_ROWS]]
    if has_header:  # Only the name of a pandas index can follow.
        return int(len(lines) > 1 and word_name_rank(lines[0][1]) == 2 and lines[0][1].isalpha())
    start = 0
    for position, (number, row) in enumerate(lines[:_MOST_TITLES]):
        entries = _entries(layout, (number, shortened_row(row)))
        word, count = entries[0].word, entries[0].count_text
        other_delimiter = delimiters[position] not in delimiters[position + 1 :]
        if any(entry.word and is_number(entry.count_text) for entry in entries):
            below = delimiters[position + 1 :]
            stands_out = other_delimiter and len(below) > 1 and len(set(below)) == 1 and len(entries) == 1
            # `Exercise 3` above `low,5` is a title, but `low: 5` above `lower 2` is just another way to type a row.
            if not (stands_out and (delimiters[position] == " " or row[0].isupper()) and word[-1:].isalpha()):
                return start
            start = position + 1
        elif not other_delimiter and _has_wrong_count(row):
            continue
        elif (
            entries[0].fit == "unreadable"
            or not word
            or (count and not _NOT_A_HEADING.fullmatch(count) and not is_number(word))
            or (not count and (word_name_rank(word) or (other_delimiter and delimiters[position] != " ")))
        ):
            start = position + 1
    return 0


def _has_wrong_count(row: str) -> bool:
    """Whether this is a TSV row with a bad count. Split at its spaces, it would be mistaken for a title."""
    cells = row.split("\t")
    return len(cells) == 2 and _NOT_A_HEADING.fullmatch(cells[1]) is not None


def _end_of_rows(layout: RowLayout, lines: Sequence[Line]) -> int:
    """Where the notes below the table begin."""
    for end in range(len(lines), max(len(lines) - 4, 0), -1):
        number, row = lines[end - 1]
        if len(row) > _SAMPLE_ROW_LENGTH:
            return end
        entry = _entries(layout, (number, row))[0]
        is_sentence = entry.fit == "unreadable" and len(re.findall(r"[^\W\d]{2,}", row)) > 2
        is_labelled = entry.fit != "pair" and re.match(r"[A-Z]\w+: \D", row) and ":" not in lines[end - 2][1]
        if not (is_sentence or is_labelled):
            return end
    return len(lines)
