"""What is laid around the merges of an answer: code, LaTeX, tables, and the working in our own papers."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from bpelab.corpus.cells import raw_cells
from bpelab.formats.papers.latex import ESCAPES
from bpelab.practice.answer_symbols import Symbols, unquoted
from bpelab.practice.grammar import Reading, best_readings

_LARGEST_CODE = 4 << 20
_NAMING = re.compile(r"(?m)^ *(?:Out ?\[\d+\]: *|[A-Za-z_][\w.]* *= *)?(?=\w*[\[{(])")
# Our own papers state the list once, amid working that is full of other pairs.
_OUR_STATEMENTS = (
    r"(?m)\A(?>(?s:.*?)^1\. Merges: )(.+ with \d.*+)(?!(?s:.*)^1\. Merges: )",  # A key, if it is to one variant.
    r"(?m)^([| \t]*+Step\W+Pair\W+New token\W+Count\W+Vocab\W+Tokens.*(?:\n.+)*)",
    r"(?m)^(\[\S+\] becomes \[\S+\]) wherever it occurs",
)
_FROM_LATEX = {code: sign for sign, code in ESCAPES.items()} | {"&": "\t", "~": " ", r"\,": " ", "\\ ": " "}
_LATEX = re.compile(
    "|".join(map(re.escape, sorted(_FROM_LATEX, key=len, reverse=True)))
    + r"|(?P<arrow>\\(?:to|mapsto|(?:long)?[rR]ightarrow)\b)|(?P<space>\\hspace\{[^}]*\}|\\q?quad)"
    + r"|\\begin\{(?:tabular|longtable|array)\}.*|\\(?:uchar|begin|end)\{[\w*]+\}|\\[a-zA-Z]+\d*|\\\\|[{}$]"
)
_LATEX_SIGN = re.compile(r"(?m)\\(?:item |text\w{0,2}\{|math\w\w\{|tok\{|to |[rR]ightarrow)|&[^&\n]*\\\\$")
_ROLE = re.compile(
    r"(?i)(?P<left>(?:left|first)(?: token| symbol)?|(?:token|symbol) ?[1a])"
    r"|(?P<right>(?:right|second)(?: token| symbol)?|(?:token|symbol) ?[2b])"
    r"|(?P<pair>(?:(?:best|top|most|frequent|common|merged?|chosen|selected|winning|token) )*pair(?: merged| chosen)?"
    r"|chosen|bigram)|(?P<rival>tie[ds]?(?: with)?|runner up)"
    r"|(?P<merge>merge[sd]?(?: rule)?|rule|winner)|(?P<result>(?:(?:new|merged|resulting) )?(?:token|symbol)(?: added)?"
    r"|result|becomes|merged into)"
    r"|(?P<count>(?:pair )?(?:count|freq\w*))|(?P<step>step|round|iter\w*|n|no|)|.*"
)


class Header(NamedTuple):
    """A table's header: how its rows are cut, and what each column holds, if that matters."""

    delimiter: str
    roles: list[str]


def stated_lines(text: str, symbols: set[int]) -> Iterator[tuple[int, str]]:
    """The numbered lines without LaTeX's markup. Of a paper of ours, only those that state the merges."""
    is_math = text.count("$") > 1 and ord("$") not in symbols
    if is_math or re.search(r"\\begin\{\w+\*?\}", text) or (ord("\\") not in symbols and _LATEX_SIGN.search(text)):
        text = _LATEX.sub(lambda m: "→" if m["arrow"] else " " if m["space"] else _FROM_LATEX.get(m[0], ""), text)
    number, at = 1, 0
    for found in next(filter(None, (list(re.finditer(part, text)) for part in (*_OUR_STATEMENTS, "(?s)(.+)"))), []):
        number, at = number + text.count("\n", at, found.start(1)), found.start(1)
        yield from enumerate(found[1].split("\n"), number)


def listed_items(text: str) -> list[tuple[int, Any]]:
    """The items of a text that is one JSON or Python list or dict, each with its line."""
    with suppress(ValueError, SyntaxError, TypeError, AttributeError, LookupError, RecursionError, MemoryError):
        with suppress(json.JSONDecodeError, KeyError):
            value = json.loads(text)
            return [(1, item) for item in (value if isinstance(value, list) else value.get("model", value)["merges"])]
        with warnings.catch_warnings(action="ignore"):  # About escapes such as `\_`.
            node: Any = ast.parse(_NAMING.sub("", text, 1) if len(text) <= _LARGEST_CODE else "", mode="eval").body
        node = node.args[-1] if isinstance(node, ast.Call) else node
        if isinstance(node, ast.List) or (isinstance(node, ast.Tuple) and isinstance(node.elts[-1], ast.Tuple)):
            return [(item.lineno, ast.literal_eval(item)) for item in node.elts]
        # A dict would hide a repeated pair, so its keys are taken as written. Ranks or ids give their order.
        entries = list(
            zip(node.keys, map(ast.literal_eval, node.keys), map(ast.literal_eval, node.values), strict=True)
        )
        if min(made for *_, made in entries) in (0, 256):
            entries.sort(key=lambda entry: entry[2])
        return [(key.lineno, pair if isinstance(made, int) else (pair, made)) for key, pair, made in entries]
    return []


def item_tokens(item: Any) -> Any:
    """An item of a list as a sequence, which is its two tokens if it holds nothing else."""
    if isinstance(item, dict):
        pair = item.get("pair") or item.get("merge") or [item[key] for key in ("left", "right") if key in item]
        return [pair, *(item[key] for key in ("token", "result", "new_token", "count", "freq") if key in item)]
    return item.split(" ") if isinstance(item, str) else item if isinstance(item, list | tuple) else [item]


def header_of(line: str) -> Header | None:
    """The header that a line is, if it names one column of pairs, or a left and a right one."""
    for delimiter in ("|", "\t", ",", ";", "  "):
        names = (re.sub(r"(?<=\w) ?\(.*\)|[\W_]+", " ", cell).strip() for cell in cells_of(line[:999], delimiter))
        roles = [role.lastgroup or "" for role in map(_ROLE.fullmatch, names) if role]
        is_table = sum(map(bool, roles)) > 1 or (roles[1:] and delimiter in "|\t")
        if is_table and roles.count("pair") < 2 and ({"pair", "merge"} & {*roles} or {"left", "right"} <= {*roles}):
            return Header(delimiter, roles)
    return None


def cells_of(line: str, delimiter: str) -> list[str]:
    if delimiter in ("  ", "\t"):
        return re.split(" *\t *" if delimiter == "\t" else "  +", line.strip(" "))
    return raw_cells(line.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else line, delimiter)


def row_reading(row: dict[str, str], symbols: Symbols, last: Reading | None) -> Reading | None:
    """The merge in a row's cells, which are given by their roles."""

    def token(role: str) -> str | bytes:
        # A spreadsheet's `'` keeps a cell from being a formula.
        forms = re.sub("^'(?=.)", "", row[role], flags=re.DOTALL), row[role], unquoted(row[role].strip("* "))
        return next(filter(symbols.occurs, forms), forms[-1]) if len({*forms}) > 1 else row[role]

    if "left" in row and "right" in row:
        readings = [Reading(symbols.pair(token("left"), token("right")))]
    else:
        readings = best_readings(without_emphasis(row.get("pair") or row.get("merge", "")), symbols, last)
    if len(readings) != 1:
        return None
    merge, step, count = readings[0].merge, _number_in(row.get("step", "")), _number_in(row.get("count", ""))
    reading = readings[0]._replace(merge=merge if count is None else merge._replace(frequency=count), number=step)
    is_right = re.search(r"^\s*\d+\s*$|…|\w \w+ \w", row.get("result", "0")) or symbols.makes(merge, token("result"))
    return reading if is_right else reading._replace(wrong_result=token("result"))


def _number_in(cell: str) -> int | None:
    found = re.fullmatch(r"(?:.*=)?\W*([0-9]{1,30})\W*", cell.replace(",", ""))
    return int(found[1]) if found else None


def without_emphasis(text: str) -> str:
    """A text without Markdown's emphasis, or its backticks around a quoted token."""
    return re.sub(r"(?<![\w*'\"])(\*\*?)(?=[^\s*])(.{1,300}?)(?<!\s)\1(?!\w)|`('[^`']+')`", r"\2\3", text.strip())
