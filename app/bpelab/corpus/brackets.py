"""Parses JSON and Python literals as they are pasted.

json and ast stop at curly quotes, bare keys and half-typed input, and json keeps no line numbers.
This parser carries on past a fault, so that the caller can tell a broken table from text.
"""

import ast
import contextlib
import json
import re
from typing import NamedTuple

import msgspec

from bpelab._errors import quoted

_TOKEN = re.compile(
    r"""[^\S\n]*+(?:
      (?P<newline>\n)
    | (?P<ignored>(?:\#|//)(?![^\s:]*+:)[^\n]*+|<class\ ['‘]\w++['’]>,?|lambda:\ ?\d,|\\$)
    | (?P<string>[bu]?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'))
    | (?P<curly>[“”„][^“”„"\n]*+[“”"]|[‘’`][^‘’`'\n]*+[‘’`']|«[^«»\n]*+»)
    | (?P<open>(?:(?:new\ )?[A-Za-z_][\w.]*+(?=\())?[(\[{（｛])
    | (?P<close>[)\]}）｝])
    | (?P<comma>[,;，；])
    | (?P<colon>=>|->|[:=：→])
    | (?P<bare>(?<=[:=]\ )\d{1,3}(?:,\d{3})++(?=\s*+[,})])|["'“‘][^\n]*+
        |(?:[^\s,;:=(){}\[\]，；：（）｛｝→\#-]|-(?!>)|\#|[^\S\n]++(?=[^\s"'“‘\#/]))++)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {"(": ")）", "（": ")）", "[": "]", "{": "}｝", "｛": "}｝"}
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|[\\'\"abfnrtv])")
_DEEPEST = 20


class Leaf(msgspec.Struct, gc=False):
    """A single value in a literal: a string, a number or a bare name."""

    text: str
    line: int
    is_string: bool


class Group(msgspec.Struct, gc=False):
    """The contents of one pair of brackets, with the keys if it is a mapping."""

    bracket: str
    line: int
    keys: "list[Node | None]" = msgspec.field(default_factory=list)
    values: "list[Node]" = msgspec.field(default_factory=list)


Node = Leaf | Group


class Parsed(NamedTuple):
    """The result of parsing: the outermost group, where it ends, and a description of any fault."""

    top: Group
    end: int
    fault: str


def parse_brackets(text: str, start: int) -> Parsed:
    """The bracketed groups that follow one another from `start`."""
    line = text.count("\n", 0, start) + 1
    stack = [Group("", line)]
    fault = ""
    previous, end = "open", start
    for token in _TOKEN.finditer(text, start, len(text.rstrip())):
        kind, group = token.lastgroup or "", stack[-1]
        value = token[kind]
        if kind in ("newline", "ignored"):
            line += kind == "newline"
            continue
        if len(stack) > _DEEPEST:
            return Parsed(stack[0], len(text), f"On line {line}, brackets are nested too deeply. Use a flat table.")
        if len(stack) == 1 and not _continues_table(kind, value, group):
            break
        problem = ""
        if kind == "colon":
            if previous == "value" and group.keys[-1] is None:
                group.keys[-1], group.values[-1] = group.values[-1], Leaf("", line, False)
            else:
                problem, kind = f"{quoted(value)} is out of place. Check the commas and quotes before it", "comma"
        elif kind in ("comma", "close"):
            if previous == "colon":
                problem = f"a count is missing before {quoted(value)}. Add it"
            if kind == "close":
                if value not in _CLOSERS[stack.pop().bracket]:
                    problem = (
                        f"{quoted(value)} does not match the {quoted(group.bracket)} on line {group.line}. Fix one"
                    )
                kind = "value"
        else:
            node = Group(value[-1], line) if kind == "open" else _leaf(kind, value, line)
            if kind == "bare" and value[0] in "\"'“‘":
                problem = f"the quote in {quoted(value)} is never closed. Close it"
            elif previous == "value" and len(stack) > 1:
                problem = f"a comma or colon is missing before {quoted(value)}. Add it"
            if previous == "colon":
                group.values[-1] = node
            else:
                group.keys.append(None)
                group.values.append(node)
            if isinstance(node, Group):
                stack.append(node)
            else:
                kind = "value"
        if problem and not fault:
            fault = f"On line {line}, {problem}."
        previous, end = kind, token.end()
    if len(stack) > 1 and not fault:
        opened = stack[-1]
        fault = (
            f"The {quoted(opened.bracket)} on line {opened.line} is still open at the end of line {line}. "
            f"Close it with {quoted(_CLOSERS[opened.bracket][0])}."
        )
    return Parsed(stack[0], end, fault)


def _continues_table(kind: str, value: str, top: Group) -> bool:
    """Whether the next token belongs to the data. A call after it, such as `print(vocab)`, does not."""
    return kind == "comma" or (kind == "open" and (len(value) == 1 or not top.values))


def _leaf(kind: str, token: str, line: int) -> Leaf:
    if kind == "bare":
        return Leaf(token.strip(), line, False)
    is_bytes = token[0] == "b"
    body = token.lstrip("bu")[1:-1]
    return Leaf(_unescape(body, is_bytes) if "\\" in body else body, line, True)


def _unescape(body: str, is_bytes: bool) -> str:
    with contextlib.suppress(ValueError):
        return str(json.loads(f'"{body}"', strict=False))
    text = _ESCAPE.sub(lambda escape: str(ast.literal_eval(f"'{escape[0]}'")), body)
    if is_bytes:
        with contextlib.suppress(UnicodeError):
            # One character's bytes may be spread over a tuple, so stray bytes are kept until it is joined.
            return text.encode("latin-1").decode("utf-8", "surrogateescape")
    return text
