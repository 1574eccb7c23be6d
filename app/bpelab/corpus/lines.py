"""Tables written line by line: finds the layout that fits best, and what lies above and below the rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from bpelab._errors import quoted
from bpelab.corpus.cells import is_number, names_counts, names_words, unquote
from bpelab.corpus.columns import DELIMITERS, Columns, find_columns, split_cells
from bpelab.corpus.pairs import Pairs
from bpelab.corpus.table import Line, Row, Table, row_of

Layout = Pairs | Columns

_SAMPLE_ROWS = 60
_SAMPLE_ROW_LENGTH = 500
_MOST_TITLES = 10
_MOST_FOOTNOTES = 4
_PLAIN_WORD = r"[^\W\d][^\s\"|│,;:=()*→×，。、；：！？]*+"
_TWO_SYMBOLS = re.compile(r"(?<!\S)[^\W\d] [^\W\d](?!\S)")
_TOTAL = re.compile(r"(?i:(?:grand )?total|sum|summe|gesamt):?")
_INVISIBLE = " \xa0\u3000\u200b\u200e\u200f\ufeff\f\v"
_DECORATION = re.compile(r"[-=+|:,;\s─-╿]{3,}+|[,;|]\s*+|[,;]{2}|\"\"(?:[,;\t]\"\")++|```\w*+|(?i:\"?sep=.\"?[,;]*+)")
# In `# 2` and `- (7)` the sign is the word.
_NO_COUNT_NEXT = r"(?![\s:=,;|(]*+(?:[x×] ?)?[-\d.,]++\)?$)"
_REMARK = re.compile(
    rf"(?:#++|//)\s++{_NO_COUNT_NEXT}.*|#[^\W\d]++(?: [^\W\d]++){{2}}.*"
    r"|(?:Name: .{0,80})?dtype: \w++|\[\d++ rows x \d++ columns\]|Out ?\[\d++\]:|>>> .*[^\d]"
)
_TRAILING_COMMENT = re.compile(r"(?<=[\d,)])\s++(?:#|//)\s*+[^\W\d]")
_BULLET = re.compile(
    r"(?:[•◦▪●○■‣►➢\uf0a7\uf0b7]\s*+|(?:[-–—*+·]|\d{1,6}[.)]|\(\d{1,6}\)(?=\D++\d)|\(?[a-z]\))\s++)" + _NO_COUNT_NEXT
)
_NOT_A_HEADING = re.compile(
    r"(?i:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|many|n/?a|nan|inf|none|null)"
    r"|(?!#$)(?i:about|approx|around|ca|circa|over|under)?\W*+(?:\d.*)?"
    r"|#(?:N/A|[A-Z/0]{3,12}[!?])|Err:\d++"  # A spreadsheet's errors.
)
# How a spreadsheet writes a word that holds a line break.
_BROKEN_CELL = re.compile(r'^"[^"\n]*+(?<![\d"])\n[^"\n]*+"[,;\t]\d', re.MULTILINE)


def read_lines(text: str, is_forced: bool) -> Table:
    """The table that the lines hold. Unless that is forced, only a sample is read of what does not look like one."""
    content = ((number, row) for number, line in _numbered(text) if (row := _content(number, line, [])))
    head = list(islice(content, _SAMPLE_ROWS))
    if sideways := _two_rows(head) or (_one_cell_a_line(head) and _one_cell_a_line([*head, *content])):
        return sideways
    header = _named_header(head)
    sample = [(number, _shortened(row)) for number, row in head[header or 0 :]]
    layout, start, trial = _best_layout(sample, header is not None)
    if not (trial.is_convincing() or is_forced or (len(head) == _SAMPLE_ROWS and trial.pairs and len(text) < 4000)):
        return trial
    table = Table(titles=trial.titles)
    if isinstance(layout, Columns):
        table.notices += layout.choice.notices
        if layout.choice.is_ambiguous:
            table.fault = (
                f"On line {sample[start][0]}, {quoted(sample[start][1])} holds two numbers that could be the count. "
                "Remove one column, or add a header that names the columns “word” and “count”."
            )
    if '"' in text and (broken := _BROKEN_CELL.search(text)):
        line = text.count("\n", 0, broken.start()) + 1
        table.fault = f"On line {line}, a quoted word holds a line break. Remove it, or write the table as JSON."
    above = sample[start - 1][0] if start else 0
    table.skipped += [(n, line) for n, line in islice(_numbered(text), above) if _content(n, line, table.skipped)]
    heading = "" if header is None else head[header][1]
    table.add(_rows(layout, _after_plain_runs(text, above, layout, table), heading, table))
    last, total = next(reversed(table.counts.items()), ("", 0))
    if len(table.counts) > 2 and _TOTAL.fullmatch(last) and 2 * total == sum(table.counts.values()):
        del table.counts[last]
        table.skipped.append((text.count("\n", 0, text.rfind(last)) + 1, last))
    return table


def _numbered(text: str) -> Iterator[Line]:
    return enumerate((line[0] for line in re.finditer("(?m)^.*", text)), 1)


def _after_plain_runs(text: str, above: int, layout: Layout, table: Table) -> Iterator[Line]:
    """The lines below `above`, except that runs of plain rows are added at once, which makes a long table quick."""
    sign, (word, count, width, *_) = layout.delimiter, layout.choice
    cells = [r'[^\s#"]++' if sign == " " else rf'[^{sign}\n#"]*+'] * width
    cells[word], cells[count] = _PLAIN_WORD, "[1-9][0-9]{0,11}+"
    gap = " ++" if sign == " " else f" *+[{sign}] *+"
    row = " *+" + gap.join(f'(?:{cell}|"{cell}")' for cell in cells)
    number = 1
    # A run leaves its last row behind, so that a sentence above it is not taken for a footnote.
    for run in re.finditer(rf"(?m)((?:{row}\n){{2,500}})(?={row}$)|^.*\n?", text):
        if run[1] and number > above:
            cells = run[1].replace('"', "").replace("\n", sign)[:-1].split(sign.strip(" ") or None)
            table.add_counts(map(str.strip, cells[word::width]), map(int, cells[count::width]), number)
            table.pairs += len(cells) // width
        else:
            yield from (line for line in enumerate(run[0].removesuffix("\n").split("\n"), number) if line[0] > above)
        number += run[0].count("\n")


def _rows(layout: Layout, lines: Iterator[Line], heading: str, table: Table) -> Iterator[Row]:
    """The rows of the lines. Remarks, footnotes and the repeated header of joined files are noted in `table`."""
    above = ""
    footnotes: list[tuple[Line, list[Row]]] = []
    for number, line in lines:
        if (text := _content(number, line, table.skipped)) == heading != "":
            table.skipped.append((number, text))
        elif text:
            rows = layout.read(number, text)
            footnotes.append(((number, text), rows))
            is_sentence = rows[0][3] == "unreadable" and len(re.findall(r"[^\W\d]{2,}", text[:200])) > 2
            is_labelled = rows[0][3] != "pair" and re.match(r"[A-Z]\w+: \D", text) and ":" not in above
            if not (above and (is_sentence or is_labelled)) or len(footnotes) > _MOST_FOOTNOTES:
                yield from (row for _, held in footnotes for row in held)
                footnotes, above = [], text
    table.skipped += [line for line, _ in footnotes]
    table.misfits += len(footnotes)


def _content(number: int, line: str, remarks: list[Line]) -> str:
    """A line without its bullet and its comment. A rule leaves nothing, and a remark goes to `remarks`."""
    row = line.strip(_INVISIBLE).rstrip()  # A leading tab is an empty cell, so it stays.
    if not row or _DECORATION.fullmatch(row):
        return ""
    if _REMARK.fullmatch(row):
        remarks.append((number, row))
        return ""
    if (comment := _TRAILING_COMMENT.search(row)) and not is_number(row[: comment.start()]):
        row = row[: comment.start()]
    return row.lstrip()[bullet.end() :] if (bullet := _BULLET.match(row.lstrip())) else row


def _shortened(row: str) -> str:
    """The start of a long row, cut after a count or else after a word so that it reads like the whole."""
    if len(row) <= _SAMPLE_ROW_LENGTH:
        return row
    whole_entries = re.match(r"\W*\d.*\d\W+[^\W\d]\w*(?=[\s,;])|.*\d\)?(?=[\s,;])", row[:_SAMPLE_ROW_LENGTH])
    return whole_entries[0] if whole_entries else row[:_SAMPLE_ROW_LENGTH].strip() or "…"


def _named_header(lines: Sequence[Line]) -> int | None:
    """The position of a row like `word,count`."""
    found, numbers_above = None, False
    for position, (_, row) in enumerate(lines[:-1][:_MOST_TITLES]):
        parts = re.findall(r"\w+", row[:200])
        if any(part[0].isdecimal() for part in parts):
            if found is not None:
                break
            numbers_above = True
            continue
        has_word = any(map(names_words, parts))
        is_cells = len(parts) <= 5 or _delimiter(row) in "\t|,;" or len(parts) == len(lines[position + 1][1].split())
        if is_cells and max(map(names_counts, parts), default=0) + has_word > 1 and (has_word or not numbers_above):
            found = position
    return found


def _best_layout(sample: Sequence[Line], has_header: bool) -> tuple[Layout, int, Table]:
    """The layout that reads most of the sample, the position of its first row, and what it reads."""
    trials = []
    for layout in _layouts(sample, has_header):
        start = _first_row(layout, sample, has_header)
        table = Table(titles=start - has_header)
        rows = list(_rows(layout, iter(sample[start:]), "", table))
        paired = len({row[0] for row in rows if row[3] == "pair"})
        if table.add(rows).is_convincing() and paired == len(sample) - has_header and not table.misfits + has_header:
            return layout, start, table
        is_named = isinstance(layout, Columns) and layout.choice.is_named
        unreadable = sum(row[3] == "unreadable" for row in rows)
        # In `low,about 5` among `lower,2`, the delimiter is surer than the space.
        is_delimited = isinstance(layout, Columns) and layout.delimiter != " "
        merit = table.is_convincing(), paired, is_named, table.pairs, -unreadable, -table.misfits, is_delimited
        trials.append((merit, (layout, start, table)))
    return max(trials, key=lambda trial: trial[0])[1]


def _layouts(sample: Sequence[Line], has_header: bool) -> Iterator[Layout]:
    usual = _delimiter(sample[-1][1]) if sample else " "
    yield from (Pairs(sample, usual, count_first=count_first) for count_first in (False, True))
    used = (delimiter for delimiter in DELIMITERS if any(delimiter in row for _, row in sample))
    yield from filter(None, (find_columns(sample, delimiter, has_header) for delimiter in used))


def _delimiter(row: str) -> str:
    """The sign between a row's cells. That of `Sheet 3, part 2` is a space."""
    cells = re.sub(r"^(\w+ \d+), .*", r"\1", row.lstrip().rstrip(",;"))
    return next((sign for sign in "\t|;:=," if sign in cells), " ")


def _first_row(layout: Layout, lines: Sequence[Line], has_header: bool) -> int:
    """How many lines at the top are titles or a header."""
    if has_header:  # Only the name of a pandas index can follow.
        return 1 + (len(lines) > 2 and names_words(lines[1][1]) == 2 and lines[1][1].isalpha())
    delimiters, start = [_delimiter(row) for _, row in lines], 0
    for position, (number, row) in enumerate(lines[:_MOST_TITLES]):
        rows = layout.read(number, row)
        _, word, count, fit = rows[0]
        own, below = delimiters[position], delimiters[position + 1 :]
        if any(entry[1] and is_number(entry[2]) for entry in rows):
            # `Exercise 3` above `low,5` is a title, but `low: 5` above `lower 2` is just another way to type a row.
            stands_out = own not in below and len(below) > 1 and len(set(below)) == 1 and word[-1:].isalpha()
            if not (stands_out and (row[0].isupper() or (own == " " and len(rows) == 1))):
                return start
            is_title = True
        elif own != " " and own in below and row[-1] != ":" and _NOT_A_HEADING.fullmatch(row.partition(own)[2].strip()):
            is_title = False  # A row with a wrong count.
        elif count:
            is_title = not word or not (_NOT_A_HEADING.fullmatch(count) or is_number(word))
        else:
            is_above_spelled = len(row) > 1 and " " not in row and bool(_TWO_SYMBOLS.search(lines[-1][1]))
            is_title = fit == "unreadable" or names_words(word) > 0 or own not in [*below, " "] or is_above_spelled
        start = position + 1 if is_title else start
    return 0


def _two_rows(lines: Sequence[Line]) -> Table | None:
    """Reads a row of words above a row of counts."""
    for delimiter in DELIMITERS if len(lines) == 2 else "":
        counts = split_cells(lines[1][1].strip("| "), delimiter)
        label = slice(bool(counts and not is_number(counts[0]) and names_counts(counts[0])), None)
        if len(counts := counts[label]) > 1 and all(map(is_number, counts)):
            words = split_cells(lines[0][1].strip("| "), delimiter)[label]
            is_header = any(map(names_words, words)) and any(map(names_counts, words))
            if len(words) == len(counts) and not is_header and not any(map(is_number, words)):
                return Table().add(row_of(lines[1][0], *entry) for entry in zip(words, counts, strict=True))
    return None


def _one_cell_a_line(lines: Sequence[Line]) -> Table | None:
    """Reads words and counts that each have their own line, as when a table is pasted from a slide or a PDF."""
    start = 2 if len(lines) > 2 and names_words(lines[0][1]) and names_counts(lines[1][1]) else 0
    words, counts = lines[start::2], lines[start + 1 :: 2]
    if len(counts) < 2 or not all(is_number(count) for _, count in counts):
        return None
    if any(is_number(word) or len(word.split(None, 1)) > 1 for _, word in words):
        return None
    entries = zip_longest(words, counts, fillvalue=(words[-1][0], ""))
    return Table(list(lines[:start])).add(row_of(n, unquote(word.strip()), count) for (_, word), (n, count) in entries)
