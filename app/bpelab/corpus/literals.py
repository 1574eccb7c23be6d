"""Tables written as JSON or Python: dicts, lists of pairs and records. Python is first rewritten as JSON."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, repeat, zip_longest
from typing import Any

from bpelab._errors import quoted
from bpelab.corpus.cells import QUOTED, is_number, names_counts, names_words
from bpelab.corpus.columns import SAMPLE_ROWS, add_rows
from bpelab.corpus.table import Table

# A prompt or a variable's name may stand before the data, and then a constructor.
_NAME = r"(?:>>> |(?:In|Out) ?\[\d++\]: *+)?(?:[^\W\d][\w. ]{0,40}(?::[\w\[\], .]{1,40}=|[:=]| (?=\{)) *+)?"
_START = re.compile(rf"(?m)^[ \t]*+{_NAME}(?:new )?(?:[A-Za-z_][\w.]{{0,40}}(?=\())?(?=[(\[{{])")
# The data ends with a bracket that is followed by nothing, or by words.
_END = re.compile(r"""[)\]}](?=(?:\s++(?:#|//).{0,200}+|[\s;.,])*+(?:\Z|(?<=\n)[\w`>]|(?<= )\w[^"')\]}]*+\Z))""")
_CONSTRUCTOR = re.compile(r"(?<=\w)\((?:[^(\[{]{1,40},)?\s*+(?=[\[{])")
_HARMLESS_LINE = re.compile(r"#.*|//.*|```\w*|(?:from \S+ )?import .*|Out ?\[\d+\]:|>>> .*")
_PYTHON_STRING = r"""[bur]?(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
_STRING = rf"(?:{_PYTHON_STRING}|[“”„«][^“”«»\n]*+[“”»]|[‘’](?:[^’\n]|’\w)*+’)"
# What JSON writes otherwise: a string or a key of symbols, `(low=5)`, a sign, what it leaves out, and a bare value.
_PYTHON = re.compile(
    rf"(?P<word>{_STRING}(?: {_STRING})*|\((?:\s*+{_STRING},?)++\s*+\)(?=\s*+:))"
    rf"|\((?P<keywords>\s*+(?:\w++|{_STRING}) ?(?:=|->)(?:{_STRING}|[^()])*+)\)|[-=]>|[()=;：，]"
    r"|(?P<noise>(?<!\S)(?:#|//).*|[\w.]++(?=\()|\.\.\.(?=\s*+[\]}])|[,;](?=(?:\s|#.*|\.\.\.)*+[)\]}]))"
    r"""|\d{1,3}(?:,\d{3})++(?=\s*+[,}])|[^][(){}\s,;:=：，"']++"""
)
_SIGNS = {"(": "[", ")": "]", ";": ",", "，": ",", "：": ":", "=": ":", "=>": ":", "->": ":"}
_PLAIN_ENTRY = re.compile(rf"\s*+([(\[]\s*+)?({_STRING})(?(1),|\s*+:)\s*+(\d++)(?(1)\s*+[)\]]),(?!\d)")
_COUNTED = re.compile(r"""["'”’][)\]]?\s*+[:,]\s*+\d++\s*+(?:[,;)\]}"']|$)""", re.MULTILINE)
_PAIR_HEADER, _HEAD, _MOST_FIELDS, _MOST_LINES_AROUND = ["word", "count"], 4000, 20, 3

# A dict becomes the tuple of its entries, so that repeated keys add up. A number stays as it was written.
_load = partial(json.loads, object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str, strict=False)


def read_literal(text: str) -> Table | None:
    """The table that the text holds as a literal, if it holds one."""
    if not (opening := _START.search(text, 0, _HEAD)):
        return None
    start, end = opening.end(), closing.end() if (closing := _END.search(text, opening.end())) else len(text)
    table = Table(text, [], is_sure=bool(strings := re.findall(QUOTED, head := text[start : start + _HEAD])))
    for first, rest in ((1, text[: opening.start()]), (text.count("\n", 0, end) + 1, text[end:])):
        table.skipped += [(n, row.strip()) for n, row in enumerate(rest.split("\n", 99), first) if row.strip(" \t.;")]
    table.titles = sum(not _HARMLESS_LINE.fullmatch(row) for _, row in table.skipped)
    # Only if most strings have a count is a fault in it reported, since it may be any other JSON or code.
    names = sum(bool(names_counts(string) or names_words(string)) for string in strings)
    is_counted = 2 * len(_COUNTED.findall(head)) >= max(1, len(strings) - names)
    if table.titles > _MOST_LINES_AROUND or (end - start > _HEAD and not (is_counted or names)):
        return None
    if constructor := _CONSTRUCTOR.match(text, start):
        start, end = constructor.end(), end - (text[end - 1] == ")")
    if re.search(r",\s*\.\.\.\s*[\]}]\s*$", text[max(start, end - 20) : end]):  # A long one is printed in part.
        table.skipped.append((text.count("\n", 0, end) + 1, "..."))
    try:
        if re.compile(f"(?:{_PLAIN_ENTRY.pattern}){{{_MOST_FIELDS}}}").match(text, start + 1):
            add_rows(table, zip(repeat(0), _entries(text, start, end)), _PAIR_HEADER)
        else:
            header, records = _records(_parse(text, text[start], start + 1, end), table)
            add_rows(table, zip(repeat(0), map(_cells, records)), header)
    except json.JSONDecodeError as error:
        # Round brackets may yet be typed rows, such as `("l", "o") : 2`.
        may_be_rows = re.match(r"\(|\{\([^:]*$", text[start : start + _HEAD]) and re.search(
            r"\d", error.doc[error.pos :]
        )
        return _broken(text, start, error) if is_counted and not may_be_rows else None
    except RecursionError:
        return None
    return table if table.is_convincing() else None


def _broken(text: str, start: int, error: json.JSONDecodeError) -> Table:
    table = Table(text, [])
    words = re.findall(r'"([^"\s\d:,][^"]*)"', error.doc[max(0, error.pos - 200) : error.pos])
    if error.pos >= len(error.doc) - 1:
        table.refuse(text.count("\n", 0, start) + 1, "", "a bracket is still open at the end")
    else:
        place = f" after {quoted(words[-1])}" if words else ""
        table.refuse(error.lineno, "", f"a comma, quote or bracket is missing or misplaced{place}")
    return table


def _entries(text: str, start: int, end: int) -> Iterator[Sequence[str]]:
    """The entries of a long dict or list of pairs. Taking the plain ones singly saves most of the memory."""
    at = start + 1
    while entry := _PLAIN_ENTRY.match(text, at):
        at, (_, word, count) = entry.end(), entry.groups()
        yield evaluated(word) if "\\" in word or word[0] in "bur" else word[1:-1], count
    yield from map(_cells, chain(*_parse(text, text[start], at, end)))


def _parse(text: str, bracket: str, start: int, end: int) -> Any:
    """The values that follow one another, from just inside the first one's opening bracket."""
    source = re.sub(r"([)\]}]) *+\n(?=\s*+[(\[{])", r"\1,\n", bracket + text[start:end])
    source = "\n" * text.count("\n", 0, start) + source
    with suppress(json.JSONDecodeError):
        return _load(f"[{source}]")
    return _load(_PYTHON.sub(_as_json, f"[{source}]"))


def _as_json(piece: re.Match[str]) -> str:
    if piece["word"]:
        word = "".join(map(evaluated, re.findall(_STRING, piece[0])))
        return json.dumps(word, ensure_ascii=False) + "\n" * piece[0].count("\n")
    if piece["keywords"]:
        return _PYTHON.sub(_as_json, f"{{{piece['keywords']}}}")
    return "" if piece["noise"] else _SIGNS.get(piece[0]) or json.dumps(piece[0])


def evaluated(string: str) -> str:
    """The value of a quoted string, as JSON or Python means it. Bytes outside UTF-8 are escaped as surrogates."""
    for load in (json.loads, ast.literal_eval) if "\\" in string else ():
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):  # About escapes such as `\d`.
            return value.decode(errors="surrogateescape") if isinstance(value := load(string), bytes) else str(value)
    return string.lstrip("bur")[1:-1]


def _records(data: Any, table: Table) -> tuple[list[str], Iterable[Any]]:
    """The header and the rows of a value, whatever they are wrapped in."""
    if isinstance(data, tuple):
        fields = {key: value for key, value in data if not is_number(_text(value))}
        nested = [key for key, value in fields.items() if isinstance(value, list | tuple)]
        # In `{"name": "classic", "counts": {…}}` the inner part is the table, and not one wrong count.
        if len(nested) == 1 and len(data) - len(fields) < len(fields[nested[0]]):
            table.skipped += [(0, key) for key, _ in data if key != nested[0]]
            return _records(fields[nested[0]], table)
        if len(data) < _MOST_FIELDS and any(map(names_words, fields)) and any(names_counts(key) for key, _ in data):
            return [key for key, _ in data], zip_longest(*(_column(value) for _, value in data), fillvalue="")
        if data and all(key.isdecimal() and isinstance(value, tuple) and value[1:] for key, value in data):  # By index.
            return _records(_column(data), table)
        return _PAIR_HEADER, data
    if len(data) == 1 and isinstance(data[0], list | tuple):
        return _records(data[0], table)
    if not (data and all(isinstance(record, tuple) for record in data)):
        return [], [data] if any(isinstance(cell, str) and is_number(cell) for cell in data[:3]) else data
    if all(is_number(_text(value)) for _, value in data[0] + data[-1]):
        return _PAIR_HEADER, chain(*data)
    keys = list(dict.fromkeys(key for record in data[:SAMPLE_ROWS] for key, _ in record))
    return keys, ([record.get(key, "") for key in keys] for record in map(dict, data))


def _column(value: Any) -> list[Any]:
    return [cell for _, cell in value] if isinstance(value, tuple) else value if isinstance(value, list) else [value]


def _cells(record: Any) -> list[str]:
    return list(map(_text, record if isinstance(record, list | tuple) else [record]))


def _text(value: Any) -> str:
    """A single value as text: a word's symbols are joined, and `{"count": 5}` is its number."""
    if isinstance(value, tuple):
        return next((_text(count) for key, count in value[:6] if names_counts(key) > 1), "{…}")
    if isinstance(value, list):
        is_spelled = all(isinstance(part, str) for part in value) and not (value[1:] and all(map(is_number, value)))
        return "".join(value) if is_spelled else "[…]"
    return value if isinstance(value, str) else json.dumps(value)
