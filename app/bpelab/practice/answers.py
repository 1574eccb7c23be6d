"""Reads a list of merges as people write one.

A line such as `1. e` or `( a` can mean more than one pair, so each merge keeps all its readings, and the checker
takes the one that makes sense in the run.
"""

import ast
import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec

from bpelab._errors import InputError, quoted

WrittenToken = str | bytes | int
"""A spelling, exact bytes, or an id."""
WrittenPair = tuple[WrittenToken, WrittenToken]

_LONGEST_LINE = 400
_LARGEST_LITERAL = 4 << 20
_QUOTED = r"""b?'(?:[^'\\]|\\.)+'|b?"(?:[^"\\]|\\.)+"|‘[^’]+’|“[^”]+”|`[^`]+`"""
_LABEL = re.compile(r"(?i)(?:[-*•]\s+)?(?:(?:merge|step|round|rule|iteration)\s*)?#?\d+(?:/\d+)?\s*[.):-]*\s*|[-*•]\s+")
_VERB = re.compile(r"(?i)(?:merge|merging|pair|best(?: pair)?)\s*:?\s+")
_RESULT_FIRST = re.compile(r"\S+\s*(?:=|<-|←|:)\s+")
_COUNT = r"(?:[\s,:;-]*+[(\[]?(?i:count|freq\w*|n|x|×)?\s*+[:=]?\s*+\d++(?:,\d{3})*+(?i: times| occurrences)?[)\]]?)"
_RESULT = r"(?:\s*(?:-+>|→|⟶|=+>|⇒|=|:)\s*\S+|\s+(?:becomes|gives|into)\s+\S+|\s+(?P=left)(?P=right))"
_BODIES = [
    rf"{opening}(?P<left>{token}){separator}(?P<right>{token}){closing}{result}(?:(?=[\s,:;(]){_COUNT})*[.,;]?"
    for token in (_QUOTED, r"\S+?")
    for opening, closing in ((r"\(\s*", r"\s*\)"), (r"\[\s*", r"\s*\]"), (r"\[", r"\]"), ("", ""))
    for separator in (r"\s*\+\s*", r"\s*,\s*", r"\s+and\s+", r"\]\s*\[" if opening == r"\[" else r"\s+")
    for result in (_RESULT, "")
]
_GROUP = re.compile(r"\((?:[^()]+)\)(?:\s*(?:-+>|→|=>|=)\s*[^\s,;]+)?")
_TABLE_RULE = re.compile(r"(?=.*\||-++$)\|?\s*+:?-{3,}+[\s:|-]*+")
_ESCAPE = re.compile(rb"\\x([0-9A-Fa-f]{2})|\\(?=[_|]|</w>|\xe2\x96\x81)")
_OUR_HEADER = re.compile(r"[|\s]*+Step[|\s]++Pair[|\s]++New token\b")
_MOST_LINES = 300_000


class WrittenMerge(NamedTuple):
    """One merge of a learner's answer, as it was written."""

    written: str
    exact: WrittenPair | None = None
    """For a format that can mean only one pair."""

    def readings(self) -> Iterator[WrittenPair]:
        if self.exact:
            yield self.exact
            return
        if len(fields := self.written.split(" ")) == 2:
            yield fields[0], fields[1]
        elif len(fields) == 3 and fields[1] == "+":
            yield from _with_escapes(fields[0], fields[2])
        if len(self.written) <= _LONGEST_LINE:
            yield from _free_readings(self.written)


def read_answer(text: str) -> list[WrittenMerge]:
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"The answer is longer than the limit of {_MOST_LINES:,} lines.")
    lines = text.split("\n")
    if lines[0].startswith("#version"):
        return [_merges_line(line, number) for number, line in enumerate(lines[1:], 2) if line.strip(" ")]
    if (entries := _literal(text) or _columns(text) or _our_table(lines)) is not None:
        return entries
    entries = []
    is_one_line = len(text.strip().split("\n")) == 1
    for number, line in enumerate(map(str.strip, lines), 1):
        is_header = number < len(lines) and _TABLE_RULE.fullmatch(lines[number].strip())
        is_title = not entries and re.fullmatch(r"\w[\w ]+\w:", line)
        if line and not (is_header or is_title or _TABLE_RULE.fullmatch(line) or re.fullmatch(r"```\w*|[\[\]]", line)):
            entries += _line_entries(line, number, is_one_line)
    return entries


def _our_table(lines: list[str]) -> list[WrittenMerge] | None:
    """The table of merges in what `bpelab train` prints, or in the Markdown export."""
    start = next((number for number, line in enumerate(lines, 1) if _OUR_HEADER.match(line)), None)
    if start is None:
        return None
    entries = []
    for number, line in enumerate(takewhile(str.strip, lines[start:]), start + 1):
        if not _TABLE_RULE.fullmatch(line):
            cells = re.split(r" \| " if line.startswith("|") else "  +", line.strip())
            entries += _line_entries(cells[len(cells) > 1], number, is_alone=False)
    return entries


def _merges_line(line: str, number: int) -> WrittenMerge:
    left, *rest = line.strip(" ").split(" ")
    if len(rest) != 1:
        raise _unreadable(line, number)
    return WrittenMerge(line, (left, rest[0]))


def _unreadable(line: str, number: int) -> InputError:
    return InputError(
        f"Line {number} of the answer, {quoted(line)}, is not a merge. "
        "Write one pair on each line, such as “e s”, “e + s” or “(e, s) -> es”."
    )


def _line_entries(line: str, number: int, is_alone: bool) -> list[WrittenMerge]:
    whole = WrittenMerge(line)
    is_readable = any(True for _ in whole.readings())
    if is_readable and not is_alone and line.count(" ") == 1:
        return [whole]
    numbered = re.split(r"(?:^|(?<![\s,;])[\s,;]++)\d++[.)]\s+", line)[1:]
    for parts in (_GROUP.findall(line), numbered, line.split(";"), line.split(", "), line.split(",")):
        entries = [WrittenMerge(part.strip()) for part in parts if part.strip()]
        if len(entries) > 1 and all(any(True for _ in entry.readings()) for entry in entries):
            return entries
    if not is_readable:
        raise _unreadable(line, number)
    return [whole]


def _free_readings(line: str) -> Iterator[WrittenPair]:
    if line.count("|") >= 3 and line.startswith("|"):
        for cell in re.split(r"(?<!\\)\|", line):
            yield from _free_readings(cell.strip().replace("\\|", "|").removeprefix("|"))
        return
    bodies = [line]
    for prefix in (_LABEL, _VERB, _RESULT_FIRST):
        bodies = [body[found.end() :] for body in bodies if (found := prefix.match(body))] + bodies
    for body in bodies:
        for pattern in _BODIES:
            if found := re.fullmatch(pattern, body):
                left, right = found["left"], found["right"]
                yield from _with_escapes(_unquoted(left), _unquoted(right))
                if left.isdecimal() and right.isdecimal():
                    yield int(left), int(right)


def _with_escapes(left: WrittenToken, right: WrittenToken) -> Iterator[WrittenPair]:
    yield left, right
    if (unescaped := (_unescaped(left), _unescaped(right))) != (left, right):
        yield unescaped


def _unescaped(token: WrittenToken) -> WrittenToken:
    r"""Undoes how our tables show a token: `\xC3` for a byte, `↵` for a line end, and a backslash before `_` or `|`."""
    if not isinstance(token, str) or not re.search(r"[\\↵⇥]", token):
        return token
    raw = token.translate(str.maketrans("␣↵⇥", " \n\t")).encode(errors="replace")
    return _ESCAPE.sub(lambda found: bytes.fromhex(found[1].decode()) if found[1] else b"", raw)


def _unquoted(token: str) -> WrittenToken:
    if not re.fullmatch(_QUOTED, token):
        return token
    value = _evaluated(token) if token[-1] in "'\"" else None
    return value if isinstance(value, str | bytes) else token[1:-1]


def _evaluated(source: str) -> Any:
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # An unknown escape such as '\_' is the student's spelling.
        value = ast.literal_eval(source)
        repr(value)  # A number too long to print is refused here.
        return value
    return None


def _literal(text: str) -> list[WrittenMerge] | None:
    """A Python or JSON list of pairs, a dict keyed by pairs, or a JSON object that holds `merges`."""
    source = re.sub(r"\A\s*(?:>>> .*\n)?\s*(?:[A-Za-z_][\w.]*\s*=\s*)?", "", text).strip()
    if not source.startswith(("[", "{", "(")) or source in ("[ ]", "{ }", "( )"):
        return None
    try:
        value = msgspec.json.decode(source)
    except (msgspec.DecodeError, RecursionError):
        value = _evaluated(source) if len(source) <= _LARGEST_LITERAL else None
    if isinstance(value, dict) and isinstance(value.get("model"), dict):
        value = value["model"]
    if isinstance(value, dict):
        value = value.get("merges", list(value))
    if not isinstance(value, list | tuple):
        return None
    items = [value] if _is_one_pair(value) else value
    entries = [WrittenMerge(item) if isinstance(item, str) else WrittenMerge(str(item), _pair(item)) for item in items]
    for index, (item, entry) in enumerate(zip(items, entries, strict=True), 1):
        if not (entry.exact or (isinstance(item, str) and any(True for _ in entry.readings()))):
            raise InputError(f"Item {index} of the answer, {quoted(entry.written)}, is not a pair of tokens.")
    return entries


def _is_one_pair(items: Sequence[Any]) -> bool:
    """`("e", "s")` and `["e", "s"]` are, while `["e s", "es t"]` is a list of two."""
    if not _pair(items) or isinstance(items[1], list | tuple):
        return False
    return isinstance(items, tuple) or (len(items) == 2 and not any(WrittenMerge(str(items[0])).readings()))


def _pair(item: Any) -> WrittenPair | None:
    if isinstance(item, dict):
        item = item.get("left"), item.get("right")
    if not isinstance(item, list | tuple) or len(item) < 2:
        return None
    if isinstance(item[0], list | tuple):
        return _pair(item[0]) if len(item[0]) == 2 and not isinstance(item[0][0], list | tuple) else None
    return (item[0], item[1]) if all(isinstance(token, WrittenToken) for token in item[:2]) else None


def _columns(text: str) -> list[WrittenMerge] | None:
    """A spreadsheet with the columns left and right, such as the csv export."""
    header = text.lstrip().partition("\n")[0].lower()
    for delimiter in ",;\t":
        names = [name.strip(' "') for name in header.split(delimiter)]
        if "left" in names and "right" in names:
            columns = names.index("left"), names.index("right")
            try:
                rows = [row for row in csv.reader(io.StringIO(text.lstrip()), delimiter=delimiter) if any(row)][1:]
                pairs = [[re.sub("^'(?=.)", "", row[column]) for column in columns] for row in rows]
            except (csv.Error, IndexError):
                raise InputError("A row of the answer lacks its left or right column.") from None
            return [WrittenMerge(f"{left} {right}", (left, right)) for left, right in pairs]
    return None
