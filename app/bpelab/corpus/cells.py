"""What one cell of a table can hold: a word, a number, or the name of a column."""

import csv
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from bpelab._limits import MAX_COUNT

# Wider than a valid count, so that a wrong count is reported instead of being taken for a word.
NUMBER = r"[-+−–]?\.?\d++(?:[.,'’_\xa0\u2009\u202f]\d++){0,5}(?:[eE][-+]?\d++)?%?"
# No body runs past another opening quote, which keeps a search through unclosed quotes linear.
QUOTED = (
    r'(?:"(?:[^"\n]|"")++"|[“”„][^“”„"\n]++[“”"]|' + r"'[^'\n]++'|[‘’‚`][^‘’‚`'\n]++[‘’`']|[«「][^«»「」\n]++[»」])"
)
SYMBOL = r"(?:[^\s\d]?</?\w{1,5}>|\[\w{3}\]|[^\W\d]|[▁␣·'$^])"
# A word given as its symbols: `("l", "o", "w")` or `"l" "o" "w"`, and without quotes `l, o, w` or `(l, o, w)`.
_QUOTED_SYMBOLS = rf"(?:[(\[](?![^)\]]{{0,99}}\\) ?(?:b?{QUOTED}[, ]*+)++[)\]]|{QUOTED}(?:,? {QUOTED})++)"
SYMBOLS = rf"{_QUOTED_SYMBOLS}|[(\[]?(?:{SYMBOL}, ?){{1,200}}{SYMBOL}(?!\w)[)\]]?(?=\s*+[:=→]|\s++\d|$)"

SPELLED = re.compile(r"\S(?: ++\S(?= ))*+(?: ++(?:\S?</?\w{1,5}>|\[\w{3}\]|\S))?|(?:\S++ )*+(?:\S*</w>|_)")
_QUOTED, _SYMBOLS, _SPACED_CELL = re.compile(QUOTED), re.compile(SYMBOLS), re.compile(rf"{QUOTED}(?!\S)|\S++")
_NUMBER_CELL = re.compile(rf"{NUMBER}|\({NUMBER}\)|\d++[.:]|\d{{1,3}}(?: \d{{3}})++")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.'’_ ])\d{3}(?:\1\d{3})*|(,)(?:\d\d,)+\d{3})(?:(?!\1|\2)[.,]0+)?")
_WORD_NAMES = re.compile(
    r"(?i)(?<![^\W_])(?:word|token|term|type|string|text|form|item|key|feature|lemma|vocab(?:ulary)?|dictionary|corpus|w[oö]rt"
    r"|mot|pala[bv]ra|parol[ae]|woord|ord|s[lł]o[vw]o|слов[оа]|kelime|单词|词语?|単語|단어)(?:e?[sr])?(?-i:(?![a-z]))"
)
_COUNT_NAMES = re.compile(
    r"(?i)^(?!.*rank).*(?:(?<!ac)(?<!dis)counts?(?-i:(?![a-z]))|cnt|fr[eé][qck]u?[ev]|freq|occurr?ence|\btimes\b|anzahl"
    r"|häufigkeit|nombre|aa?ntal|cantidad|liczba|частота|количество|频[率次数]|词频|次数|頻度|回数|빈도)"
)


def raw_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line of CSV, or of a Markdown table."""
    if delimiter == "|":
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)]
    with suppress(csv.Error):  # A lone quote is a word like any other.
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    return line.split(delimiter)


def split_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line, without their quotes. Spaces are kept only where the quotes held them."""
    cells = _SPACED_CELL.findall(line) if delimiter == " " else raw_cells(line, delimiter)
    held = {cell.replace('""', '"') for cell in re.findall(r'"((?:[^"]|"")++)"', line)}
    return [cell if cell in held else unquote(cell.strip()) for cell in cells]


def unquote(cell: str) -> str:
    """A word without the quotes or the bold type around it. A tuple of symbols becomes one word."""
    if cell.isalnum():
        return cell
    if _SYMBOLS.fullmatch(cell) and (", " in cell or not cell[0].isalpha()):
        return "".join(map(unquote, _QUOTED.findall(cell))) or " ".join(re.findall(SYMBOL, cell))
    if len(cell) > 2 and _QUOTED.fullmatch(f"{cell[0]}a{cell[-1]}"):
        return cell[1:-1].replace('""', '"') if cell[0] == '"' else cell[1:-1]
    return cell[2:-2] if cell[:2] == cell[-2:] == "**" and cell.strip("*") else cell


def is_number(cell: str) -> bool:
    return cell.isdecimal() or _NUMBER_CELL.fullmatch(cell) is not None


def names_words(heading: str) -> bool:
    return bool(_WORD_NAMES.search(heading[:200]))


def names_counts(heading: str) -> int:
    """How surely a heading names a column of counts: 2 for `count` or `FREQcount`, 1 for `n`, else 0."""
    is_hint = heading.lower() in ("n", "f", "num", "number", "value", "total", "weight", "qty")
    return 2 if _COUNT_NAMES.search(heading[:200]) else int(is_hint)


def parse_count(cell: str) -> int:
    """A count in any usual notation. The ValueError for a wrong one completes “the count …”."""
    digits = unicodedata.normalize("NFKC", cell).strip("()").removeprefix("+").rstrip(".:") if is_number(cell) else ""
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise ValueError(f"is ambiguous. Write {digits.replace('.', '')} if that is meant, or a number with no dot")
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1] or grouped[2], "")
    value = Decimal(digits.replace(",", ".")) if re.fullmatch(r"\d*[.,]?\d+(?:[eE][-+]?\d{1,3})?", digits) else None
    if value is None or value != value.to_integral():
        cause = "not a number" if not digits else "negative" if digits[0] in "-−–" else "not a whole number"
        raise ValueError(f"is {cause}. Write a whole number, such as 5")
    return int(min(value, Decimal(MAX_COUNT + 1)))  # The table refuses what is above the limit.
