"""What surrounds the rows of a table: bullets, comments, rules, titles, the header and footnotes."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from bpelab.corpus.cells import is_number, names_counts, names_words, split_cells
from bpelab.corpus.table import Line
from bpelab.corpus.typed import typed_entries

DELIMITERS = "\t|│;:=,， "
_MOST_TITLES, _MOST_FOOTNOTES = 10, 4
_NO_COUNT_NEXT = r"(?![\s:=,;|(]*+[x×]?[-\d.,]++\)?$)"  # In `# 2` and `- (7)` the sign is the word.
_NUMBERING = r"Q?\d{1,6}[.)](?!\t.*\t)|\(\d{1,6}\)(?=\D++\d)|\(?(?:[a-z]|[ivx]{2,4})[.)]"
_BULLET = rf"[•◦▪●○■‣►➢\uf0a7\uf0b7]\s*+|(?:[-–—*+·]|{_NUMBERING})\s++"
_RULE = r"[-=+|:,;\s─-╿]{3,}+|[,;|]{1,2}|\"\"(?:[,;\t]\"\")++|```\w*+|\"?sep=.\"?[,;]*+"
_DECORATION = re.compile(rf"^(?:{_RULE})$|^\s*+(?:{_BULLET}){_NO_COUNT_NEXT}")
_TRAILING_COMMENT = re.compile(r"^(?!\d++\s++[#/])(.*?[\d,)])\s++(?:#|//)\s*+[^\W\d].*")
# A line of comment, or one that a console prints around a table.
_COMMENT = re.compile(rf"(?:#++|//)\s++{_NO_COUNT_NEXT}|#\w++ [^\W\d]++(?::| \D)|Out ?\[|>>> .*\D$|[(\[]\d+ rows")
# A count, or what a person or a spreadsheet puts in its place, unlike a column's name or a date.
_ATTEMPTED_COUNT = re.compile(
    r"(?i:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|many|n/?a|nan|inf|none|null)"
    r"|(?!\d++[-./]\d++[-./])(?i:about|approx|around|ca|circa|over|under)?\W*+\d.*|\?+|#N/A|#[A-Z/0]+[!?]|Err:\d+"
)
_SPELLED_OUT = re.compile(r"(?<!\S)[^\W\d] [^\W\d](?!\S)")


def numbered_lines(text: str, start: int = 0) -> Iterator[Line]:
    return enumerate(map(re.Match.group, re.compile("(?m)^.*").finditer(text, start)), text.count("\n", 0, start) + 1)


def contents(text: str, start: int = 0) -> Iterator[Line]:
    return ((number, row) for number, line in numbered_lines(text, start) if (row := content(line)))


def content(line: str) -> str | None:
    """A line without its bullet and its comment. A rule leaves nothing, and a line of comment gives None."""
    row = line.strip(" \xa0\u3000\u200b\u200e\u200f\ufeff\f\v").rstrip()  # A leading tab is an empty cell, so it stays.
    return None if _COMMENT.match(row) else _DECORATION.sub("", _TRAILING_COMMENT.sub(r"\1", row))


def delimiter_of(row: str) -> str:
    """The sign between a row's cells. That of `Sheet 3, part 2` is a space."""
    cells = re.sub(r"^(\w+ \d+), .*", r"\1", row.lstrip().rstrip(",;"))
    return next((sign for sign in DELIMITERS if sign in cells), " ")


def titles_and_header(rows: list[str]) -> tuple[int, str]:
    """How many rows at the top are titles or the header, and the header if there is one."""
    top, header, has_rows = 0, "", False
    for at, (row, below) in enumerate(pairwise(rows[: _MOST_TITLES + 1]), 1):
        sign = delimiter_of(row)
        # `Exercise 3` passes for a row until a header follows, above words that have no capital.
        may_be_header = at == 2 and rows[0].istitle() and below == below.lower() and re.fullmatch(r"\D+ \D+", row)
        if is_named := names_columns(row, needs_word=has_rows):
            top, header, has_rows = at, row, False
        elif (has_rows and not may_be_header) or _is_row(row, rows[at:]):
            has_rows = True
        elif row.isalpha():  # pandas names its index on a line below the header.
            top = at
        else:
            top, header = at, row if sign == delimiter_of(below) and row[-1] not in ":." else ""
        # With spaces, `Word counts` may yet be a title above the header.
        if (is_named and sign != " " and sign in below) or (has_rows and names_columns(header)):
            break
    return top, header


def names_columns(row: str, needs_word: bool = False) -> bool:
    """Whether a row is like `word,count`."""
    names = re.findall(r"\w+", row)
    has_word, counts = any(map(names_words, names)), max(map(names_counts, names), default=0)
    return has_word + counts > 1 and (has_word or not needs_word) and not re.search(r"\b\d|x\d|[.:]$", row)


def _is_row(row: str, below: list[str]) -> bool:
    """Whether a line at the top is a row, if perhaps one with a wrong count, and no title or header."""
    sign, others, entry = delimiter_of(row), list(map(delimiter_of, below[:3])), typed_entries(row)[0]
    cells = list(filter(None, split_cells(row.rstrip(",;"), sign)))
    if len(cells) == len(entry) == 1 and not re.search(r"\d", row):  # A word with no count, unless unlike the others.
        is_label = names_words(row) or (row[-1] in ":,;" and not row.islower())
        return not (is_label or (row[1:] and _SPELLED_OUT.search(below[0])))
    if re.fullmatch(r"\W*0\W+1(?:\W+2)?", row):  # How pandas heads columns that have no names.
        return False
    # `Exercise 3` above `low,5` is a title, but `low: 5` above `lower 2` is just another way to type a row.
    if sign not in others and others[:1] == others[1:2] and (row[0].isupper() or sign == " "):
        return False
    is_as_wide = sign != " " or len(row.split()) in (2, len(below[0].split()))
    return any(map(_ATTEMPTED_COUNT.fullmatch, (cells if is_as_wide else []) + (entry if entry[1:] else [])))


def footnotes(text: str, first_row: str) -> list[Line]:
    """The last lines, where they are sentences or like `Source: a book`, and cannot be read like the first row."""
    sign = delimiter_of(first_row)

    def is_footnote(line: Line) -> bool:
        cells = split_cells(row := line[1], sign)
        is_like_first = len(cells) == len(split_cells(first_row, sign)) and (
            sign not in " :" or any(map(is_number, cells))
        )
        is_labelled = sign != ":" and re.match(r"(?:[A-Z]\w++|dtype): \D|\w++: \D+ \D", row)
        is_note = is_labelled or len(re.findall(r"[^\W\d]{2,}", row)) > 2
        return bool(is_note and not is_like_first and not any(map(is_number, typed_entries(row)[0])))

    tail = list(contents(text, text.find("\n", max(0, len(text) - 1000)) + 1 or len(text)))
    return list(takewhile(is_footnote, reversed(tail[-_MOST_FOOTNOTES:])))
