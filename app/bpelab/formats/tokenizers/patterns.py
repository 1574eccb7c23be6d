"""A Split pattern from a file. It was written for Oniguruma, so only what means the same here is accepted."""

import math
import re

import regex

from bpelab._errors import InputError, quoted
from bpelab.formats.tokenizers.refusals import refuse

_LONGEST = 2000
_LONGEST_UNROLLED = 200_000
_ESCAPE = re.compile(r"\\[pP]\{[^{}]*\}|\\.", re.DOTALL)
# Oniguruma's \w, and so its \b, takes in ² and ½ but no joiner.
_SHARED_LETTERS = frozenset("AzdDsSpPafnrtvxu")
_READ_DIFFERENTLY = re.compile(
    r"\{\d*,?\d*\}\+|\{\d+\}\?"  # To Oniguruma these repeat a repeat.
    r"|&&"  # The intersection of sets.
    r"|\(\?(?![:=!>]|<[=!]|<\w+>|i[:)])[\w-]*.|\(\*"  # Other flags, recursion and verbs.
    r"|\{[^}]*[^\d,}][^}]*\}"  # Fuzzy matching.
)
_PLAIN_SET = re.compile(r"\[(?:(?!&&)[^\[\]])*\]")
_NESTED_SET = re.compile(r"\[[^\]]*\[|\[\^?\]")


def compile_pattern(expression: str) -> regex.Pattern[str]:
    if len(expression) > _LONGEST:
        raise refuse(f"a Split pattern of more than {_LONGEST:,} characters")
    for escape in _ESCAPE.findall(expression):
        if escape[1].isalpha() and escape[1] not in _SHARED_LETTERS:
            raise refuse(f"a Split pattern with {quoted(escape)}")
    unescaped = _ESCAPE.sub("x", expression)
    if found := _READ_DIFFERENTLY.search(_PLAIN_SET.sub("x", unescaped)) or _NESTED_SET.search(unescaped):
        raise refuse(f"a Split pattern with {quoted(found[0])}")
    # Compiling copies what is repeated, nested repeats multiply, and it has no time limit of its own.
    copies = math.prod(int(least or 1) + 1 for least in re.findall(r"\{([0-9]+)|\)\+", unescaped))
    if copies * len(expression) > _LONGEST_UNROLLED:
        raise refuse("a Split pattern with very large repeat counts")
    try:
        return regex.compile(expression, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise InputError(f"This tokenizer's Split pattern cannot be read: {error}.") from None
