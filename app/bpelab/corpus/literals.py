"""Tables written as JSON or Python: dicts, lists of pairs and records. What is not JSON is first respelled as JSON."""

import ast
import contextlib
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import repeat, zip_longest
from typing import Any

from bpelab._limits import MAX_COUNT
from bpelab.corpus.cells import is_number, names_counts, names_words
from bpelab.corpus.columns import Choice, choose_columns
from bpelab.corpus.table import Row, Table, row_of

# Spelled-out words are joined and typed markers removed, unless the space or the marker is escaped.
VERBATIM_ESCAPES = {" ": r"\u0020", "_": r"\u005f", "</w>": r"</\u0077>", "▁": r"\u2581"}

_OPENING = re.compile(
    r"^[^\S\n]*+(?:>>> |(?:In|Out) ?\[\d++\]: *+)?(?:[^\W\d][\w. ]{0,40}(?::[\w\[\], .]{1,40}=|[:=]| (?=\{))[^\S\n]*+)?"
    r"(?P<data>(?:new )?(?:[A-Za-z_][\w.]{0,40}\(|[(\[{｛（]))",
    re.MULTILINE,
)
_STRING = (
    r"""[bu]?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')|[“”„][^“”„"\n]*+[“”"]|[‘’`][^‘’`'\n]*+[‘’`']|«[^«»\n]*+»"""
)
_TOKEN = re.compile(
    rf"""(?P<blank>\s++|(?<!\()(?:\#|//)(?![^\s:]*+:)[^\n]*+|<class\ ['‘]\w++['’]>,?|lambda:\ ?\d,|\\\n)
    | (?P<strings>(?:{_STRING})(?:\ (?:{_STRING})(?!\ *+:))*+|[(\[](?:(?:{_STRING})[, ]*+)++[)\]](?=\ *+(?::|,\ *+\d)))
    | (?P<open>(?:(?:new\ )?[A-Za-z_][\w.]*+(?=\())?[(\[{{（｛])
    | (?P<close>[)\]}}）｝]) | (?P<comma>[,;，；]) | (?P<colon>=>|->|[:=：→]) | (?P<unclosed>["'“‘])
    | (?P<bare>(?<=[:=]\ )\d{{1,3}}(?:,\d{{3}})++(?=\s*+[,}})])
        |(?:[^\s,;:=(){{}}\[\]，；：（）｛｝→-]|-(?!>)|[^\S\n]++(?=[^\s"'“‘\#/]))++)""",
    re.VERBOSE,
)
_COUNTED = re.compile(r"""[\w"'”’]\s*+[:,=]\s*+\d++\s*+(?:[,)\]}"']|$)|[(\[]\s*+\d++,\s*+["']""", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|[\\'\"abfnrtv])")
_HARMLESS_LINE = re.compile(r"#.*|//.*|```\w*|(?:from \S+ )?import .*|Out ?\[\d+\]:|>>> .*")
_MOST_LINES_AROUND = 3
_NESTED = (list, tuple)
_BLOCK_ROWS = 500
_HEAD = 2000
_SAMPLE_ROWS = 60
# An object becomes a tuple of its entries, so that repeated keys add up. Fractions stay as they were written.
_parse = partial(json.loads, object_pairs_hook=tuple, parse_float=str, parse_constant=str, strict=False)


def read_literal(text: str) -> Table | None:
    if not (opening := _OPENING.search(text[:_HEAD])):
        return None
    head = text[opening.start() : opening.start() + _HEAD]
    table = Table(is_verbatim=any(escape in text for escape in VERBATIM_ESCAPES.values()))
    try:
        source = text if '"' in text or "\\" in text else text.replace("'", '"')
        end, data = len(text), _parse(source)
    except (ValueError, RecursionError):
        if len(text) > 2 * _HEAD and not (_looks_counted(head) or any(map(names_counts, re.findall(_STRING, head)))):
            return None  # Respelling a long log would be slow.
        source, end, table.fault = _as_json(text, opening.start("data"))
        try:
            data = _parse(source)
        except json.JSONDecodeError as error:
            table.fault = table.fault or f"On line {error.lineno}, a comma, colon or count is missing or out of place."
        except RecursionError:
            return None
    if table.fault:
        return Table(fault=table.fault, pairs=1) if _looks_counted(head) else None
    table.find_line = partial(_line_of, source)
    table.add(_rows(data, table))
    for first, rest in ((1, text[: opening.start()]), (text.count("\n", 0, end) + 1, text[end:])):
        around = [(number, row.strip()) for number, row in enumerate(rest.split("\n"), first) if row.strip(" \t.;")]
        table.skipped += around
        table.titles += sum(not _HARMLESS_LINE.fullmatch(row) for _, row in around)
    return table if (table.counts or table.fault) and table.titles <= _MOST_LINES_AROUND else None


def _looks_counted(head: str) -> bool:
    """Whether about half of the strings or more have a count, which tells a broken table from text."""
    strings = [string for string in re.findall(_STRING, head) if not (names_counts(string) or names_words(string))]
    return 2 * len(_COUNTED.findall(head)) >= max(1, len(strings))


def _as_json(text: str, start: int) -> tuple[str, int, str]:
    """The brackets that follow one another from `start`, as JSON on the same lines; where they end; and any fault."""
    parts, end = ["[", "\n" * text.count("\n", 0, start)], start
    opened: list[tuple[int, int]] = []  # Where each open bracket is, in `parts` and in the text.
    comma = previous = ""
    for token in _TOKEN.finditer(text, start):
        kind, value = token.lastgroup or "", token[0]
        if kind == "blank":
            parts.append("\n" * value.count("\n"))
            continue
        # A call after the data, such as `print(vocab)`, is no part of it.
        if not opened and kind != "comma" and (kind != "open" or (previous and len(value) > 1)):
            break
        if kind == "unclosed":
            return "", end, f"On line {_line_at(text, token.start())}, a quote is never closed. Close it."
        if kind == "open":
            parts += ["," if previous and not opened else comma, "["]
            opened.append((len(parts) - 1, token.start()))
        elif kind == "close":
            parts.append("]" if parts[opened.pop()[0]] == "[" else "}")
        elif kind == "colon":
            parts[opened[-1][0]] = "{"
            parts.append(":")
        elif kind != "comma":
            parts.append(comma + json.dumps(value.strip() if kind == "bare" else _joined(value)))
        comma, previous, end = "," if kind == "comma" and previous != "open" else "", kind, token.end()
    if opened:
        return "", end, f"The bracket on line {_line_at(text, opened[-1][1])} is still open at the end. Close it."
    return "".join(parts) + "]", end, ""


def _joined(strings: str) -> str:
    """The value of one string, or of a word's symbols, over which one character's bytes may be spread."""
    bodies = [string.lstrip("bu")[1:-1] for string in re.findall(_STRING, strings)]
    text = "".join(_ESCAPE.sub(lambda escape: ast.literal_eval(f"'{escape[0]}'"), body) for body in bodies)
    if strings.lstrip("([").startswith("b"):
        with contextlib.suppress(UnicodeEncodeError):
            return text.encode("latin-1").decode("utf-8", "surrogateescape")
    return text


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _line_of(source: str, word: str) -> int:
    """The first line with this string, as json keeps no line numbers."""
    return _line_at(source, max(0, *(source.find(json.dumps(word, ensure_ascii=only)) for only in (True, False))))


def _rows(data: Any, table: Table) -> Iterator[Row]:
    """The rows of a mapping, of records or of columns, whatever they are wrapped in."""
    entries = data if isinstance(data, tuple) else zip(repeat(""), data)
    nested = {key: value for key, value in entries if isinstance(value, _NESTED)}
    if _is_record(data):
        return _records([data], table)
    if (
        len(nested) == 1
        and len(data) <= _MOST_LINES_AROUND + 1
        and _is_wrapper(data, inner := next(iter(nested.values())))
    ):
        table.skipped += (
            [(table.find_line(key), key) for key, _ in data if key not in nested] if "" not in nested else []
        )
        return _rows(inner, table)
    if isinstance(data, list):
        return _records(data, table) if data and all(isinstance(row, _NESTED) for row in data) else iter(())
    if any(map(names_counts, nested)) and all(isinstance(column, list) for column in nested.values()):
        return _records([list(nested), *map(list, zip_longest(*nested.values(), fillvalue=""))], table)
    return _entries(data, table)


def _entries(mapping: Any, table: Table) -> Iterator[Row]:
    for start in range(0, len(mapping), _BLOCK_ROWS):
        words, counts = zip(*mapping[start : start + _BLOCK_ROWS], strict=True)
        is_plain = set(map(type, counts)) == {int} and 0 < min(counts) <= max(counts) <= MAX_COUNT
        if is_plain and all(words) and "".join(words).isprintable():
            table.add_counts(words, counts)
            table.pairs += len(words)
        else:
            yield from (row_of(0, word, _count(n), is_quoted=True) for word, n in zip(words, counts, strict=True))


def _is_wrapper(data: Any, inner: Any) -> bool:
    """Whether `inner` is the table, as in `{"name": "classic", "counts": {…}}`, and not one wrong count."""
    if isinstance(data, list):
        return sum(isinstance(value, _NESTED) for value in data) == 1
    return _count(inner) == "…" and sum(_is_number(value) for _, value in data) < len(inner)


def _is_record(data: Any) -> bool:
    """Whether this is one row, as `["low", 5]` and `{"word": "low", "count": 5}` are and `{"word": 5}` is not."""
    if isinstance(data, list):
        return len(data) in (2, 3) and any(_is_number(cell) for cell in data)
    texts = [key for key, value in data[:_SAMPLE_ROWS] if isinstance(value, str) and not is_number(value)]
    return any(map(names_words, texts)) and any(names_counts(key) for key, _ in data[:_SAMPLE_ROWS])


def _records(records: list[Any], table: Table) -> Iterator[Row]:
    if all(isinstance(record, tuple) and len(record) == 1 for record in records):
        yield from _rows(tuple(record[0] for record in records), table)
        return
    keys = (key for record in records[:_SAMPLE_ROWS] if isinstance(record, tuple) for key, _ in record)
    header = list(dict.fromkeys(keys))

    def cells(record: Any) -> list[Any]:
        return list(map(dict(record).get, header, [""] * len(header))) if isinstance(record, tuple) else record

    first = [_count(cell) for cell in cells(records[0])]
    if not header and len(records) > 1 and any(map(names_counts, first)) and not any(map(is_number, first)):
        table.skipped.append((table.find_line(first[0]), ", ".join(first)))
        header, records = first, records[1:]
    sample = [[_count(cell) for cell in cells(record)] for record in records[:_SAMPLE_ROWS]]
    found = choose_columns(header, sample, strict=True)
    if not found and (header or any(len(row) > 2 for row in sample)):
        return
    choice = found or Choice(0, 1, 2)
    table.notices += choice.notices
    for row in filter(None, map(cells, records)):
        word, count = (row[i] if i < len(row) else "" for i in (choice.word, choice.number))
        word = "".join(map(_count, word)) if isinstance(word, list) else _count(word)
        yield (0, word, "", "unreadable") if len(row) > choice.width else row_of(0, word, _count(count), bool(found))


def _is_number(value: Any) -> bool:
    return type(value) in (str, int) and is_number(str(value))


def _count(value: Any) -> str:
    """A single value as text, or the number in `np.int64(5)` or `{"count": 5}`."""
    if type(value) in (str, int):
        return str(value)
    if not isinstance(value, _NESTED):
        return json.dumps(value)
    inner = value[:2] if isinstance(value, list) else [v for key, v in value[:6] if names_counts(key) > 1][:1]
    return str(inner[0]) if len(inner) == 1 and _is_number(inner[0]) else "…"
