"""Tables written as JSON or Python: dicts, lists of pairs and records."""

import contextlib
import re

from bpelab.corpus.brackets import Group, Leaf, Node, parse_brackets
from bpelab.corpus.cells import count_name_rank, is_number, word_name_rank
from bpelab.corpus.columns import choose_columns
from bpelab.corpus.table import FoundTable, Line, TableRow, fit_of

_OPENING = re.compile(
    r"^[^\S\n]*+(?:>>> |(?:In|Out) ?\[\d++\]: *+)?(?:[^\W\d][\w. ]{0,40}(?::[\w\[\], .]{1,40}=|[:=]| (?=\{))[^\S\n]*+)?"
    r"(?P<data>(?:new )?(?:[A-Za-z_][\w.]{0,40}\(|[(\[{｛（]))",
    re.MULTILINE,
)
_JSON_OBJECT = re.compile(r'\s*+\{\s*+"')
_HARMLESS_LINE = re.compile(r"#.*|//.*|```\w*|(?:from \S+ )?import .*|Out ?\[\d+\]:|>>> .*")
# Spelled-out words are joined and typed markers removed, unless the space or the marker is escaped.
VERBATIM_ESCAPES = {" ": r"\u0020", "_": r"\u005f", "</w>": r"</\u0077>"}
_MOST_LINES_AROUND = 3
_HEAD = 2000
_SAMPLE_ROWS = 60


def read_literal(text: str) -> FoundTable | None:
    opening = _OPENING.search(text[:_HEAD])
    if opening is None:
        return None
    top, end, fault = parse_brackets(text, opening.start("data"))
    table = _table(top)
    if not table.entries:
        return None
    if fault and not table.entries[-1].count_text and (len(table.entries) > 1 or _JSON_OBJECT.match(text)):
        # The entry that is still being typed does not speak against a table.
        table.entries[-1].fit = "pair"
    before = _other_lines(text[: opening.start()], 1)
    after = _other_lines(text[end:], text.count("\n", 0, end) + 1)
    around = [line for line in before + after if not _HARMLESS_LINE.fullmatch(line[1])]
    if not fault and len(around) > _MOST_LINES_AROUND:
        return None
    table.skipped += before + after
    table.guessed_titles = len(around)
    table.fault = fault
    table.verbatim = any(escape in text for escape in VERBATIM_ESCAPES.values())
    return table


def _other_lines(text: str, first: int) -> list[Line]:
    return [(number, row.strip()) for number, row in enumerate(text.split("\n"), first) if row.strip(" \t.;")]


def _table(group: Group) -> FoundTable:
    nested = [value for value in group.values if isinstance(value, Group)]
    if not nested or (all(group.keys) and all(_count(value) for value in nested)):
        return FoundTable(_mapping_entries(group))
    if len(nested) == len(group.values) and not any(group.keys):
        if all(_is_plain_mapping(row) for row in nested):
            return FoundTable([entry for row in nested for entry in _mapping_entries(row)])
        if len(nested) > 1 or _is_row(nested[0]):
            return _records(nested)
    if len(nested) == 2 and all(group.keys) and len(group.keys) == 2:
        return _parallel_lists(group.keys, nested)
    if len(nested) == 1 and len(group.values) <= _MOST_LINES_AROUND + 1:
        table = _table(nested[0])
        if sum(isinstance(value, Leaf) and is_number(value.text) for value in group.values) >= len(table.entries) > 0:
            return FoundTable(_mapping_entries(group))
        fields = zip(group.keys, group.values, strict=True)
        table.skipped += [
            (key.line, key.text) for key, value in fields if isinstance(key, Leaf) and value is not nested[0]
        ]
        return table
    return FoundTable(_mapping_entries(group))


def _is_plain_mapping(group: Group) -> bool:
    """Whether a group maps words to counts, as `{"low": 5}` does and `{"word": "low", "count": 5}` does not."""
    return len(group.keys) == 1 and group.keys[0] is not None and is_number(_count(group.values[0]))


def _is_row(group: Group) -> bool:
    if any(group.keys):
        names = [_text(key) for key in group.keys[:_SAMPLE_ROWS]]
        words = [value for name, value in zip(names, group.values, strict=False) if word_name_rank(name)]
        return any(map(count_name_rank, names)) and any(isinstance(w, Leaf) and not is_number(w.text) for w in words)
    return len(group.values) in (2, 3) and any(isinstance(v, Leaf) and is_number(v.text) for v in group.values)


def _text(node: Node | None) -> str:
    """A leaf's text, or the symbols of a tuple joined."""
    if not isinstance(node, Group):
        return node.text if node else ""
    joined = "".join(value.text for value in node.values if isinstance(value, Leaf))
    with contextlib.suppress(UnicodeError):
        return joined.encode("utf-8", "surrogateescape").decode()
    return joined


def _count(node: Node) -> str:
    """A leaf's text, or the number in `np.int64(5)` or `{"count": 5}`."""
    if isinstance(node, Leaf):
        return node.text.strip()
    for key, value in zip(node.keys, node.values, strict=True):
        is_count = len(node.keys) == 1 if key is None else len(node.keys) < 6 and count_name_rank(_text(key)) > 1
        if is_count and isinstance(value, Leaf) and is_number(value.text):
            return value.text
    return ""


def _entry(word: Node, count: Node | None) -> TableRow:
    count_text = "" if count is None else _count(count) or ("" if isinstance(count, Leaf) else f"{count.bracket}…")
    text = _text(word)
    is_string = not isinstance(word, Leaf) or word.is_string
    fit = fit_of("word" if is_string else text, count_text)
    return TableRow((count or word).line, text, count_text, fit)


def _mapping_entries(group: Group) -> list[TableRow]:
    if group.values and not any(group.keys) and all(isinstance(v, Leaf) and not v.is_string for v in group.values):
        return []  # `(see page 5)` and `{low 5, lower 2}` are for the reader of lines.
    fields = zip(group.keys, group.values, strict=True)
    return [_entry(value, None) if key is None else _entry(key, value) for key, value in fields]


def _parallel_lists(keys: list[Node | None], lists: list[Group]) -> FoundTable:
    """Reads a table given by column, as in `{"word": [...], "count": [...]}`."""
    words, counts = lists if count_name_rank(_text(keys[1])) else lists[::-1]
    if len(words.values) != len(counts.values) or not any(count_name_rank(_text(key)) for key in keys):
        return FoundTable([])
    return FoundTable([_entry(word, count) for word, count in zip(words.values, counts.values, strict=True)])


def _records(records: list[Group]) -> FoundTable:
    table = FoundTable([])
    header = list(dict.fromkeys(_text(key) for record in records[:_SAMPLE_ROWS] for key in record.keys if key))[:50]
    rows = [_record_cells(record, header) for record in records]
    first = [_text(cell) for cell in rows[0]]
    if not header and len(rows) > 1 and any(map(count_name_rank, first)) and not any(map(is_number, first)):
        table.skipped.append((records[0].line, ", ".join(first)))
        header, rows = first, rows[1:]
    sample = [[_sample_cell(cell) for cell in row] for row in rows[:_SAMPLE_ROWS]]
    columns = choose_columns(header, sample, strict=True)
    if columns:
        word, count = columns.word, columns.count
    elif not header and all(len(row) in (1, 2) for row in sample):
        word, count = 0, 1
    else:
        return table
    width = max(word, count) + 1
    for row in filter(None, rows):
        padded = row if len(row) >= width else row + [Leaf("", row[0].line, False)] * width
        entry = _entry(padded[word], padded[count])
        if columns is None and entry.fit == "numbers":
            entry.fit = "doubtful"
        if not header and len(row) > (columns.width if columns else 2):
            entry = TableRow(entry.line, ", ".join(map(_text, row)), "", "unreadable")
        table.entries.append(entry)
    return table


def _record_cells(record: Group, header: list[str]) -> list[Node]:
    if not header:
        return record.values
    by_name = {_text(key): value for key, value in zip(record.keys, record.values, strict=True)}
    return [by_name.get(name) or Leaf("", record.line, False) for name in header]


def _sample_cell(node: Node) -> str:
    return _count(node) or _text(node)
