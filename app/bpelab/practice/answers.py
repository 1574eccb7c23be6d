"""Reads a list of merges as people and programs write one: as a literal, a table, or lines of text.

Each line gives merges, or is skipped and named, or is refused.
"""

import ast
import csv
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS, Limits
from bpelab.bpe.layout import lay_out
from bpelab.bpe.setup import Setup
from bpelab.bpe.words import count_words
from bpelab.formats.papers.latex import ESCAPES
from bpelab.practice.grammar import NOTE, QUOTED, STEP, Grammar, WrittenMerge, WrittenToken, unquoted

_MOST_LINES = 300_000
_LONGEST_LINE = 10_000
_LARGEST_LITERAL = 4 << 20
_NO_PAIRS = re.compile(r"(?i)\s*<(?:!doctype|\?xml|svg|html)|(?:AA==|IQ==|\[\\u0000\]) 0\n")
_BEFORE_LITERAL = re.compile(r"\s*+(?:```\w*\n)?(?:>>> .*\n)?\s*+(?:[A-Za-z_][\w.]*\s*=\s*)?(?=[\[{(])")
# Our own papers state the list once, amid working that is full of other pairs.
_OUR_STATEMENTS = [
    re.compile(r"(?m)^1\. Merges: (.+ with \d.*)"),
    re.compile(r"(?m)^([| \t]*+Step\W+Pair\W+New token\W+Count\W+Vocab\W+Tokens.*(?:\n.+)*)"),
    re.compile(r"(?m)^(\[\S+\] becomes \[\S+\]) wherever it occurs"),
]
_FROM_LATEX = {code: sign for sign, code in ESCAPES.items()} | {"&": "\t", "~": " ", r"\,": " ", "\\ ": " "}
_LATEX = re.compile(
    "|".join(map(re.escape, sorted(_FROM_LATEX, key=len, reverse=True)))
    + r"|(?P<arrow>\\(?:to|mapsto|(?:long)?[rR]ightarrow)\b)|(?P<space>\\hspace\{[^}]*\}|\\q?quad)"
    + r"|\\begin\{(?:tabular|longtable|array)\}.*|\\(?:uchar|begin|end)\{[\w*]+\}|\\[a-zA-Z]+\d*|\\\\|[{}$]"
)
_IS_LATEX = re.compile(
    r"(?m)\\(?:begin\{|item |text[a-z]{2}\{|text\{|math[a-z]{2}\{|tok\{|to |[rR]ightarrow)|&[^&\n]*\\\\$"
)
_COLUMNS = {
    "left": r"left(?: token| symbol)?|(?:token|symbol) ?[1a]|first(?: token| symbol)?",
    "right": r"right(?: token| symbol)?|(?:token|symbol) ?[2b]|second(?: token| symbol)?",
    "pair": r"(?:(?:best|top|most|frequent|common|merged?|chosen|selected|winning|token) )*pair(?: merged| chosen)?",
    "merge": r"merges?(?: rule)?|rule|winner|merged",
    "result": r"(?:new|merged|resulting) (?:token|symbol)|result|token|merged",
    "count": r"(?:pair )?(?:count|freq\w*)",
    "step": rf"{STEP}|n|no|",
}


class Answer(NamedTuple):
    """A learner's merges as they were read, and the number and text of each line that was skipped."""

    merges: list[WrittenMerge]
    skipped: list[tuple[int, str]]


def read_answer(text: str, setup: Setup, limits: Limits = LOCAL_LIMITS) -> Answer:
    """Reads an answer in the symbols of a setup's corpus. What cannot be read for certain is an InputError."""
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"The answer is longer than the limit of {_MOST_LINES:,} lines.")
    if _NO_PAIRS.match(text):
        raise InputError("Line 1 of the answer starts a file that lists no pairs. Use a merges file, CSV or JSON.")
    layout, vocabulary, _ = lay_out(count_words(setup.corpus, setup.options, limits), setup.options, limits)
    reader = _Reader(Grammar(vocabulary, vocabulary.source[: layout.source_starts[-1]]), re.sub("\r\n?", "\n", text))
    if not (reader.read_merges_file() or reader.read_literal()):
        reader.read_lines()
    return Answer(reader.grammar.merges, reader.skipped)


class _Reader:
    """The state of reading one answer."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar, self.text, self.lines = grammar, text, text.split("\n")
        self.skipped: list[tuple[int, str]] = []
        self.at = 0
        self.numbered: dict[int, WrittenMerge] = {}
        self.heading: int | None = None
        self.is_in_note = self.was_bare = False

    def refusal(self, why: str = "") -> InputError:
        why = why or "cannot be read for certain. Write one pair on each line, such as “e s” or “(e, s) -> es”"
        return InputError(f"Line {self.at} of the answer, {quoted(self.lines[self.at - 1].strip())}, {why}.")

    def skip(self) -> None:
        self.skipped += [(self.at, line)] if (line := self.lines[self.at - 1].strip()) else []

    def add(self, merge: WrittenMerge) -> None:
        grammar, number = self.grammar, self.heading if merge.number is None else merge.number
        if any(
            isinstance(token, str) and re.search(".…|⟨.+⟩", token) and not grammar.knows(token) for token in merge[:2]
        ):
            raise self.refusal("shows a token in short. Use the CSV or JSON form")
        if merge.result is not None and "…" not in str(merge.result) and not grammar.makes(merge, merge.result):
            raise self.refusal(f"gives the result {quoted(str(merge.result))}, which is not its pair joined")
        is_count = merge.frequency is not None and merge.result is None
        earlier = None if number is None else self.numbered.get(number)
        if (self.is_in_note and is_count and merge.number is None) or (earlier and earlier[:2] == merge[:2]):
            return self.skip()
        if (
            earlier
            and (earlier is not grammar.merges[-1] if merge.number else is_count or earlier.frequency)
            and len(self.numbered) > bool(merge.number)
        ):
            raise self.refusal(f"gives a second pair for merge {number}")
        if merge.frequency == 256 + len(grammar.merges) and grammar.vocabulary.options.unit == "byte":
            merge = merge._replace(frequency=None)  # It is the new token's id.
        self.is_in_note = False
        self.numbered |= {} if number is None else {number: merge}
        return grammar.add(merge)

    def read_merges_file(self) -> bool:
        """A `merges.txt` or minbpe's `.model`, in which every line after the head is two tokens."""
        model = re.match(r"minbpe v1\n.*\n(\d{1,6})\n", self.text)
        if not (model or self.text.startswith("#version")):
            return False
        for at, line in enumerate(self.lines, 1):
            self.at = at
            if self.at <= (3 + int(model[1]) if model else 1) or not line.strip(" "):
                self.skip()
            elif not (pair := re.fullmatch(r"(\d{1,9}) (\d{1,9})" if model else " *([^ ]+) ([^ ]+) *", line)):
                raise self.refusal()
            else:
                self.grammar.add(WrittenMerge(*map(int, pair.groups())) if model else WrittenMerge(pair[1], pair[2]))
        return True

    def read_literal(self) -> bool:
        """A Python or JSON list of pairs, a dict keyed by pairs, or an object that holds `merges`."""
        if not (before := _BEFORE_LITERAL.match(self.text)):
            return False
        items = _items(self.text[before.end() :].rstrip().removesuffix("```"))
        # One pair alone, such as ("e", "s") or (("e", "s"), 9), is left to the grammar.
        if not items or (isinstance(items[-1][1], int) and len(items) == 2 and not self.text.rstrip().endswith("]")):
            return False
        if isinstance(first := items[0][1], int | bytes) or (
            isinstance(first, str) and not re.search(r".[ +,].", first)
        ):
            return False
        for index, (line, item) in enumerate(items, 1):
            self.at = before[0].count("\n") + line
            if merge := _literal_merge(item):
                self.add(merge)
            elif not (isinstance(item, str) and self.read_merges(item)):
                raise self.refusal(f"has a list whose item {index}, {quoted(str(item))}, is not a pair of tokens")
        return True

    def read_lines(self) -> None:
        text = self.text
        if _IS_LATEX.search(text) or (text.count("$") > 1 and not self.grammar.knows("$")):
            text = _LATEX.sub(lambda m: "→" if m["arrow"] else " " if m["space"] else _FROM_LATEX.get(m[0], ""), text)
        lines = text.split("\n")
        if ours := next(filter(None, (list(statement.finditer(text)) for statement in _OUR_STATEMENTS)), None):
            lines, line_number, end = [""] * len(lines), 0, 0
            for found in ours:
                line_number, end = line_number + text.count("\n", end, found.start()), found.start()
                lines[line_number : line_number + found[1].count("\n") + 1] = found[1].split("\n")
        table, numbered = None, enumerate(lines, 1)
        for self.at, line in numbered:
            if len(line) > _LONGEST_LINE:
                raise self.refusal(f"is longer than {_LONGEST_LINE:,} characters. Write one pair on each line")
            while (
                table
                and table.delimiter == ","
                and len(line) < 999
                and line.count('"') % 2
                and (more := next(numbered, None))
            ):
                line += "\n" + more[1]
            if not line.strip() or (re.fullmatch(r"[\s|:+=*_`─-]{3,}", line) and not self.plain_pair(line.strip())):
                self.skip()
            elif table and len(cells := _cells(line, table.delimiter)) > 1:
                self.read_row(table, cells, line)
            elif table := _header(line):
                self.skip()
            elif not self.read_merges(line.strip()):
                self.pass_over(self.undressed(line.strip()))

    def plain_pair(self, line: str) -> WrittenMerge | None:
        pair = re.fullmatch(r"([^ ]*[^ ,]|,) (?:\+ )?([^ ]+)", line)
        merge = pair and self.grammar.pair(pair[1], pair[2])
        return merge if merge and self.grammar.knows(merge.left, merge.right) else None

    def undressed(self, line: str) -> str:
        """A line without Markdown's emphasis and bars, or quotes around a whole merge."""

        def unwrapped(span: re.Match[str]) -> str:
            inside = span[0][1:-1]
            is_merge = (
                re.fullmatch(r"[\w(\[].*[ +,].*\S", inside)
                and inside.encode(errors="replace") not in self.grammar.words
            )
            return inside if is_merge and span[0][0] != "b" and not self.grammar.knows(span[0][0]) else span[0]

        line = re.sub(r"(?<![^\s(\[|])\*\*(?=[\w(\[`'\"])([^*]+)\*\*", r"\1", line)
        line = line if self.grammar.knows("*") else re.sub(r"\*+(?=\S)|(?<=\S)\*+", "", line)
        line = " ".join(_cells(line, "|")) if re.fullmatch(r"\|[^|]+\|.+\||\d+ \| .+", line) else line
        return QUOTED.sub(unwrapped, line).strip()

    def read_merges(self, line: str, **columns: Any) -> bool:
        """Adds the merges of a line or a cell, and says whether it starts with one."""
        at, plain = 0, self.plain_pair(line)
        line = line if plain else self.undressed(line)
        while at < len(line):
            if not (found := (plain, len(line)) if plain else self.grammar.read(line, at)):
                if at:
                    raise self.refusal()
                break
            if not self.grammar.knows(*found[0][:2]) and re.match(rf"(?i){NOTE}", line):
                break
            merge, at = found
            self.add(merge._replace(**{name: value for name, value in columns.items() if value is not None}))
            self.was_bare = len(line.split()) == 2 and line.split()[0] == merge.left
        return at > 0

    def pass_over(self, line: str) -> None:
        """Skips a title, a label or a note, but refuses a line that may be meant as a merge."""
        grammar = self.grammar
        start, number = grammar.starts(line)[-1]
        rest, last = line[start:], grammar.merges[-1] if grammar.merges else None
        if note := re.match(rf"(?i)[\W\d]*(?:(?:new|updated|current|final|initial) )?{NOTE}", line):
            self.is_in_note = line.endswith(":")
        elif (
            re.match(rf"(?i)\W*{STEP}\W*\d", line)
            and not grammar.holds_pair(rest)
            and (not rest or grammar.is_prose(rest))
        ):
            self.heading, self.is_in_note = number, False
        elif not re.match(r"#|//|%|```|>>>", line):
            self.is_in_note = False
            is_like_last = last and (
                (last.number is not None and number == last.number + 1 and rest)
                or (self.was_bare and re.fullmatch(r"[^\W\d]+ [^\W\d]+", line))
            )
            is_title = (
                grammar.is_prose(rest)
                or line.endswith(":")
                or not re.search(r"\w", rest)
                or re.fullmatch(r"[A-Z]+ ?\d+\W?", line)
            )
            if is_like_last or grammar.holds_pair(rest) or not is_title:
                raise self.refusal()
        if (
            note
            and not note[0][0].isalpha()
            and number
            and last
            and last.number == number - 1
            and grammar.holds_pair(rest)
        ):
            raise self.refusal()
        self.skip()

    def read_row(self, table: "_Table", cells: list[str], line: str) -> None:
        cell = {name: cells[at] if at < len(cells) else "" for name, at in table.columns.items()}
        count = cell.get("count", "").replace(",", "").strip()
        frequency = int(count) if re.fullmatch(r"[0-9]{1,30}", count) else None
        step = cell.get("step", "").strip(" .")
        number = int(step) if re.fullmatch(r"[0-9]{1,6}", step) else None
        result = cell.get("result", "").strip() and cell["result"]
        if len(cells) > table.width:
            is_read = self.read_merges(line.strip())
        elif "pair" in cell:
            is_read = self.read_merges(cell["pair"].strip(), frequency=frequency, number=number)
        elif is_read := bool(cell["left"] and cell["right"]):
            pair = (
                next(filter(self.grammar.knows, forms), forms[-1])
                for forms in map(self.forms, (cell["left"], cell["right"]))
            )
            self.add(self.grammar.pair(*pair)._replace(frequency=frequency, number=number))
        if not is_read and (
            cell.get("pair", "").strip()
            or self.grammar.holds_pair(line)
            or result
            or cell.get("left")
            or cell.get("right")
        ):
            raise self.refusal()
        if not is_read:
            self.skip()
        elif result and len(cells) <= table.width and not re.search("…|^ ?[0-9]+$", result):
            made = self.grammar.merges[-1]
            if not any(self.grammar.makes(made, form) for form in self.forms(result)):
                raise self.refusal(f"gives the result {quoted(result)}, which is not its pair joined")

    def forms(self, cell: str) -> list[str | bytes]:
        """What a cell with one token may mean. A spreadsheet's `'` keeps a cell from being a formula."""
        return [re.sub("^'(?=.)", "", cell, flags=re.DOTALL), cell, unquoted(self.undressed(cell.strip()))]


class _Table(NamedTuple):
    """A table's header: how its rows are cut, and the place of each column that matters."""

    delimiter: str
    columns: dict[str, int]
    width: int


def _header(line: str) -> _Table | None:
    if not re.search("(?i)pair|merge|rule|winner|left|first|token|symbol", line):
        return None
    for delimiter in ("|", "\t", ",", ";", "  "):
        names = [re.sub(r"\(.*\)|[\W_]+", " ", cell).strip().lower() for cell in _cells(line[:999], delimiter)]
        columns: dict[str, int] = {}
        for role, pattern in _COLUMNS.items():
            fitting = [
                at for at, name in enumerate(names) if re.fullmatch(pattern, name) and at not in columns.values()
            ]
            if fitting and not (role == "merge" and ("pair" in columns or "right" in columns)):
                columns["pair" if role == "merge" else role] = fitting[-1 if role == "merge" else 0]
        is_plain = len(columns) > 1 or (len(names) > 1 and delimiter in "|\t")
        if is_plain and ("pair" in columns or {"left", "right"} <= columns.keys()):
            return _Table(delimiter, columns, len(names))
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        return [
            cell.strip().replace("\\|", "|")
            for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
        ]
    if delimiter in ",;":
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=delimiter))
    return re.split("  +", line.strip()) if delimiter == "  " else [cell.strip() for cell in line.split(delimiter)]


def _items(source: str) -> list[tuple[int, Any]]:
    """The items of a literal, each with its line. A dict's item is its key and value."""
    failures = ValueError, SyntaxError, TypeError, RecursionError, MemoryError
    with suppress(*failures), warnings.catch_warnings(action="ignore"):
        try:
            value = json.loads(source)
        except ValueError:
            node = ast.parse(source if len(source) <= _LARGEST_LITERAL else "", mode="eval").body
            value = ast.literal_eval(node)
            repr(value)  # A number too long to print is refused here.
            if isinstance(node, ast.List | ast.Tuple):
                return [(item.lineno, ast.literal_eval(item)) for item in node.elts]
            if isinstance(node, ast.Dict) and not {"merges", "model"} & value.keys():
                return list(_entries(node))
        while isinstance(value, dict) and (key := next(filter(value.__contains__, ("model", "merges")), None)):
            value = value[key]
        return [(1, item) for item in value]
    return []


def _entries(node: ast.Dict) -> Iterator[tuple[int, Any]]:
    values = list(map(ast.literal_eval, node.values))
    are_ranks = values[:1] in ([0], [1], [256])
    for key, value in zip(filter(None, node.keys), values, strict=True):
        pair = ast.literal_eval(key)
        yield key.lineno, pair if are_ranks or isinstance(pair, str) else (pair, value)


def _literal_merge(item: Any) -> WrittenMerge | None:
    """A pair, perhaps in brackets of its own, and perhaps with its result and its count."""
    if isinstance(item, dict):
        pair = item.get("pair") or item.get("merge") or (item.get("left"), item.get("right"))
        item = [
            pair,
            *(item[key] for key in ("count", "freq", "frequency", "token", "result", "new_token") if key in item),
        ]
    if not isinstance(item, list | tuple) or not item:
        return None
    pair, extras = (item[0], item[1:]) if isinstance(item[0], list | tuple) else (item[:2], item[2:])
    counts = [extra for extra in extras if isinstance(extra, int)]
    results = [extra for extra in extras if isinstance(extra, str | bytes)]
    if len(pair) != 2 or len(results) > 1 or not all(isinstance(part, WrittenToken) for part in (*pair, *extras)):
        return None
    return WrittenMerge(pair[0], pair[1], next(iter(counts), None), next(iter(results), None))
