"""What one cell of a table can hold: a word, a number, or the name of a column."""

import re
import unicodedata
from decimal import Decimal

from bpelab._errors import InputError, quoted
from bpelab._limits import MAX_COUNT

# Wider than a valid count, so that a wrong count is reported instead of being taken for a word.
NUMBER = r"[-+−–]?\.?\d++(?:[.,'’_\xa0\u2009\u202f]\d++){0,5}(?:[eE][-+]?\d++)?%?"
# No body runs past another opening quote, which keeps a search through unclosed quotes linear.
QUOTED = (
    r"""(?:"(?:[^"\n]|"")++"|'[^'\n]++'|[“”„][^“”„"\n]++[“”"]|[‘’‚`][^‘’‚`'\n]++[‘’`']|«[^«»\n]++»|「[^「」\n]++」)"""
)

_CLOSING_QUOTES = {
    **dict.fromkeys('"“”„', '"“”'),
    **dict.fromkeys("'‘’‚`", "'‘’`"),
    **{"«": "»", "「": "」"},
}
_NUMBER_CELL = re.compile(rf"\(?{NUMBER}\)?|\d{{1,3}}(?: \d{{3}})++")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.'’_ ])\d{3}(?:\1\d{3})*|(,)(?:\d\d,)+\d{3})(?:(?!\1|\2)[.,]0+)?")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL = re.compile(r"\d*[.,]?\d+(?:[eE][-+]?\d{1,3})?")
_LONGEST_COUNT = 40

_WORD_NAMES = re.compile(
    r"(?:word|token|term|type|string|text|form|item|key|lemma|vocab|corpus|w[oö]rt|mot|palabra|palavra|woord)(?:e?[sr])?"
    r"|vocabulary|parol[ae]|ord|słowo|slovo|слов[оа]|kelime|单词|词语?|単語|단어"
)
_COUNT_NAMES = re.compile(
    r"counts?|cnt|fr[eé][qck]u?[ev]\w*|freqs?|occurr?ences?|times|anzahl|häufigkeit|nombre|aantal|antal|cantidad"
    r"|liczba|частота|количество|频[率次数]|词频|次数|頻度|回数|빈도"
)
_WEAK_COUNT_NAMES = re.compile(r"n|f|num|number|value|total|weight|qty")


def unquote(cell: str) -> str:
    if len(cell) > 2 and cell[-1] in _CLOSING_QUOTES.get(cell[0], ""):
        return cell[1:-1].replace('""', '"') if cell[0] == '"' else cell[1:-1]
    if len(cell) > 4 and cell.startswith("**") and cell.endswith("**") and cell[2] != "*":
        return cell[2:-2]
    return cell


def is_number(cell: str) -> bool:
    return cell.isdecimal() or _NUMBER_CELL.fullmatch(cell) is not None


def word_name_rank(heading: str) -> int:
    """How surely a heading names the column of words: 0 for not at all."""
    return _name_rank(heading, _WORD_NAMES)


def count_name_rank(heading: str) -> int:
    """How surely a heading names the column of counts: 0 for not at all."""
    return 2 * _name_rank(heading, _COUNT_NAMES) or int(bool(_WEAK_COUNT_NAMES.fullmatch(heading.lower())))


def _name_rank(heading: str, names: re.Pattern[str]) -> int:
    parts = re.findall(r"[^\W_]+", heading[:80].lower())
    return 0 if not any(map(names.fullmatch, parts)) else 2 if len(parts) == 1 else 1


def parse_count(cell: str, word: str, line: int) -> int:
    if len(cell) <= 12 and cell.isdecimal():
        return int(cell)

    def refusal(cause: str, advice: str = "Write a whole number, such as 5.") -> InputError:
        return InputError(f"On line {line}, the count {quoted(cell)} of {quoted(word)} {cause}. {advice}")

    too_large = refusal("is above the limit of 10^12", "Use a smaller count.")
    if not is_number(cell):
        raise refusal("is not a number")
    if len(cell) > _LONGEST_COUNT:
        raise refusal("has too many digits", "Write a whole number up to the limit of 10^12.")
    digits = unicodedata.normalize("NFKC", cell).strip("()").removeprefix("+")
    if digits[0] in "-−–":
        raise refusal("is negative")
    if _AMBIGUOUS.fullmatch(digits):
        raise refusal(
            "is ambiguous", f"Write {digits.replace('.', '')} if that is meant, or a whole number with no dot."
        )
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1] or grouped[2], "")
    value = Decimal(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None
    if value is not None and value > MAX_COUNT:
        raise too_large
    if value is None or value != int(value):
        raise refusal("is not a whole number")
    return int(value)
