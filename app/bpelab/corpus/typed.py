"""The grammar of rows as people type them: `low 5`, `low:5, lower:2`, `low (5)`, `5 × low`."""

import re

from bpelab.corpus.cells import NUMBER, QUOTED, SYMBOL, SYMBOLS, unquote

_SPELLED = rf"(?!{SYMBOL} x \d){SYMBOL}(?: {{1,3}}{SYMBOL}){{1,200}}"  # `l o w`, but not the `a x` of `a x 5`
_PARTLY_MERGED = r"(?:[^\W\d_]{1,20}+ ){1,50}(?:[^\W\d]{0,20}</w>|_)"  # `lo w </w>`
_BARE = r"""(?!"\w|\(\d|[^\s,]{0,40}[(\[{]['"])\S[^\s,;，；]{0,200}?"""  # Not the start of a string or of code.
_WORD = rf"({SYMBOLS}|{QUOTED}|{_SPELLED}|{_PARTLY_MERGED}|{_BARE})"
_SIGN = r"\s*+(?:->|=>|[:=,;|→⇒×✕*：，；＝]|[-–—](?=\s)|(?<=\w)[–—]|(?<!\.)\.{4,}+|…{2,9}+)\s*+"
_LABEL = r"(?i:(?:freq(?:uency)?|count|occurs|appears)\s*+[:=]?|[nf]\s*+=|[x×])\s*+"
_TIMES = r"(?! x [^\W\d](?!\S))\s*+(?:times?|occurrences?|[x×])(?!\w|\s*+[:=]?\s*+\d)"
_AMOUNT = rf"""(?:{_LABEL})?["'“]?({NUMBER})["'”]?(?:{_TIMES})?(?: \([\d.]+%\)| \(0\.\d+\))?"""
_COUNT = rf"(?:[(（\[]\s*+{_AMOUNT}\s*+[)）\]]|{_AMOUNT})"
_GAP = r"\s*+[,;|，；、]\s*+|\s++(?!\d{3}(?: \d{3}|$))"  # `1 200` may be one number.
_END = rf"(?:(?:{_GAP})(?:and (?!{_LABEL})(?=\w\S{{0,99}}+ [(\d]))?|\.?$)"

_BRACKETED = rf"[(\[] ?{_WORD}, ?({QUOTED}|[^\s,]{{1,200}}?) ?[)\]](?![ :=]++\d)"
_WORD_FIRST = rf"{_WORD}(?:{_SIGN}|\s++|(?=[(（\[])){_COUNT}"
_COUNT_FIRST = rf"{_COUNT}(?:{_SIGN}|\s++){_WORD}"
# A word with no count, or with a word for its count: `low 5, new` and `low:5, new:two`.
_UNCOUNTED = rf"({QUOTED}|{_SPELLED}|[^\s,;:=|，：]++|\S$)(?:\s*+[:=：-]\s*+([^\s\d,;:=]*+))?\s*+(?:[,;，]\s*+|$)"
_ENTRY = re.compile(f"(?:{_BRACKETED}|{_WORD_FIRST}|{_COUNT_FIRST}){_END}|{_UNCOUNTED}")
# Several entries may follow a name, and be in brackets: `V = {low 5, new 2}`.
_LINE = re.compile(r"(?:\D[\w ]{0,30}[:=] (?=\D{1,99}\d.{0,99}[\s,;]\D{0,99}\d))?(?:\{(.+)\}$|\[([^][]+)\]$|(.*))")


def typed_entries(line: str) -> list[list[str]]:
    """The cells of each entry, in the order written. A line that is not all entries is one cell."""
    data = "".join(_LINE.findall(line.strip().lstrip("| ").rstrip(",;| \t") or line)[0]).strip()
    entries, at = [], 0
    while entry := _ENTRY.match(data, at):
        entries.append([unquote(cell) for cell in entry.groups() if cell])
        if (at := entry.end()) == len(data):
            return entries
    return [[line.strip()]]
