"""The part of `regex` that BPE Lab uses, on the standard `re`, since `regex` has no WebAssembly wheel.

A pattern is rewritten with its classes spelled out, from tables that the real `regex` gave when the site was built.
Syntax that is not known to mean the same in both libraries raises `error`, which names it.
"""

import json
import pkgutil
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from re import MULTILINE, Match, error, escape
from types import GenericAlias
from typing import Any

__all__ = ["MULTILINE", "Match", "Pattern", "compile", "error", "escape", "findall"]

_LAST_ASCII, _LAST_BASIC = 0x7F, 0xFFFF
_ASTRAL = re.compile(r"[\U00010000-\U0010ffff]")
_CONTROLS = dict(zip("afnrtv", "\a\f\n\r\t\v", strict=True))
_CLASS = r"\\[pP]\{[^{}]*\}|\\[pP][A-Z]|\\[sSwWdD]"
_CHARACTER = r"\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}|\\[afnrtv]|\\[^0-9A-Za-z]|[^\\\[]"
_MEMBER = re.compile(rf"(?P<class>{_CLASS})|(?P<first>{_CHARACTER})(?:-(?P<last>{_CHARACTER}))?|\\?.", re.DOTALL)
_PART = re.compile(
    r"(?P<flags>\A\(\?[is]\))"
    r"|(?P<open>\((?:\?(?:[:=!>]|<[=!]|i:|P?<\w+>)|(?![?*])))"
    r"|(?P<close>\))"
    r"|(?P<syntax>[|.^$*+?]|\{[0-9]*,?[0-9]*\}|\\[Az])"
    r"|\[(?P<negated>\^?+)(?P<set>(?:\\.|[^\\\]])+)\]"
    rf"|(?P<single>{_CLASS}|(?![({{])(?:{_CHARACTER}))"
    r"|\(..?|\\?.",
    re.DOTALL,
)


class Pattern:
    """A compiled pattern. Large classes are slow to compile and to match, so each is cut to what a text can hold."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags
        self._by_reach: dict[int, re.Pattern[str]] = {}
        self._for("")  # The form for ASCII is cheap, and has every fault that the others have.

    def _for(self, text: str) -> re.Pattern[str]:
        reach = _LAST_ASCII if text.isascii() else sys.maxunicode if _ASTRAL.search(text) else _LAST_BASIC
        if reach not in self._by_reach:
            try:
                self._by_reach[reach] = re.compile("".join(_rewritten(self.pattern, reach)), self._flags)
            except error as fault:
                raise error(fault.msg) from None  # Its position is one in the rewritten pattern.
        return self._by_reach[reach]

    def match(self, text: str) -> Match[str] | None:
        return self._for(text).match(text)

    def search(self, text: str) -> Match[str] | None:
        return self._for(text).search(text)

    def findall(self, text: str) -> list[Any]:
        return self._for(text).findall(text)

    def finditer(self, text: str, timeout: float | None = None) -> Iterator[Match[str]]:
        """`re` cannot keep a time limit. In a browser, Cancel ends the worker instead."""
        return self._for(text).finditer(text)

    def sub(self, replacement: str, text: str) -> str:
        return self._for(text).sub(replacement, text)


compile = Pattern


def findall(pattern: str, text: str) -> list[Any]:
    return Pattern(pattern).findall(text)


def _rewritten(pattern: str, reach: int) -> Iterator[str]:
    """The parts of a pattern for `re` that means the same on texts with no code point above `reach`."""
    ignores_case = [False]  # For each group that is open.
    for part in _PART.finditer(pattern):
        text = part[0]
        if text == "(?i)" and part["flags"]:
            ignores_case[0] = True
        elif part["open"]:
            ignores_case.append(ignores_case[-1] or text == "(?i:")
            yield "(?:" if text == "(?i:" else re.sub(r"\?<(?=\w)", "?P<", text)
        elif part["close"]:
            ignores_case = ignores_case[:-1] or ignores_case
            yield text
        elif part["syntax"] or part["flags"]:
            yield r"\Z" if text == r"\z" else text
        elif part["single"] and len(text) == 1 and not ignores_case[-1]:
            yield text
        elif members := part["set"] or part["single"]:
            spelled = "".join(_spelled(member, reach, ignores_case[-1]) for member in _MEMBER.finditer(members))
            yield f"[{part['negated'] or ''}{spelled}]"
        else:
            raise _unknown(text)


def _spelled(member: Match[str], reach: int, ignores_case: bool) -> str:
    """A class, a range or one character, as the inside of a set."""
    if name := member["class"]:
        if ignores_case and name[1] in "pP":
            raise _unknown(f"{name} with case ignored")
        return _spelled_class(name, reach)
    if not member["first"]:
        raise _unknown(member[0])
    first, last = _character(member["first"]), _character(member["last"] or member["first"])
    spelled = escape(first) if first == last else f"{escape(first)}-{escape(last)}"
    if not ignores_case:
        return spelled
    # The two libraries fold case differently, so the other cases are spelled out too.
    cased, beyond_ascii = _edges(r"\p{Cased}"), max(ord(first), _LAST_ASCII + 1)
    before = bisect_right(cased, beyond_ascii)
    if not last.isascii() and (before % 2 or before < bisect_right(cased, ord(last))):
        raise _unknown(f"{member[0]} with case ignored")
    return spelled + "".join(cases for letter, cases in _tables()["cases"].items() if first <= letter <= last)


def _character(written: str) -> str:
    if len(written) > 2:
        return chr(int(written[2:], 16))
    return _CONTROLS.get(written[1], written[1]) if len(written) == 2 else written


@cache
def _spelled_class(name: str, reach: int) -> str:
    edges = _edges(name)
    if name[1].isupper():
        edges = [0, *edges, sys.maxunicode + 1]
    edges = [*edges[: bisect_right(edges, reach)], reach + 1]
    runs = [(start, stop - 1) for start, stop in zip(edges[::2], edges[1::2], strict=False) if start < stop]
    # A set cannot be empty, so it then holds a character that the text lacks.
    return "".join(f"{escape(chr(first))}-{escape(chr(last))}" for first, last in runs) or chr(reach + 1)


def _edges(name: str) -> list[int]:
    """Where a class starts and stops, in turn, whether or not its name negates it."""
    key = name[:2].lower() + (f"{{{name[2]}}}" if len(name) == 3 else name[2:])
    edges: list[int] | None = _tables()["classes"].get(key)
    if edges is None:
        raise _unknown(name)
    return edges


@cache
def _tables() -> Any:
    return json.loads(pkgutil.get_data("bpelab.browser", "unicode_tables.json") or b"")


def _unknown(syntax: str) -> error:
    return error(f"“{syntax}” needs BPE Lab's server, and does not work on a static site")
