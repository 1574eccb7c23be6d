"""The character classes of the real `regex`, written out for its stand-in in the browser."""

import json
import string
import sys
from functools import cache

import regex

_CATEGORIES = """L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl Zp
    C Cc Cf Cs Co Cn"""
_SCRIPTS = """Arabic Armenian Bengali Bopomofo Common Cyrillic Devanagari Ethiopic Georgian Greek Gujarati Gurmukhi Han
    Hangul Hebrew Hiragana Inherited Kannada Katakana Khmer Lao Latin Malayalam Mongolian Myanmar Oriya Sinhala Tamil
    Telugu Thai Tibetan"""
_OTHERS = """Alphabetic White_Space Cased Case_Ignorable Default_Ignorable_Code_Point Emoji Extended_Pictographic
    Bidi_Class=L Bidi_Class=R Bidi_Class=AL East_Asian_Width=W East_Asian_Width=F"""


@cache
def unicode_tables() -> bytes:
    """JSON. `classes` gives the code points at which each class starts and stops, in turn, under its escape.

    `cases` gives all that each ASCII letter matches when case is ignored.
    """
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    escapes = [r"\s", r"\w", r"\d", *(rf"\p{{{name}}}" for name in f"{_CATEGORIES} {_SCRIPTS} {_OTHERS}".split())]
    classes = {
        escape: [edge for run in regex.finditer(escape + "+", everything) for edge in run.span()] for escape in escapes
    }
    cased = "".join(regex.findall(r"\p{Cased}", everything))
    cases = {letter: "".join(regex.findall(f"(?i){letter}", cased)) for letter in string.ascii_letters}
    return json.dumps({"classes": classes, "cases": cases}, separators=(",", ":")).encode()
