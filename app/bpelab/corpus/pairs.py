"""The grammar of rows as people type them: `low 5`, `low:5, lower:2`, `low (5)`, `5 × low`."""

import re
from collections.abc import Sequence

from bpelab.corpus.cells import NUMBER, QUOTED, SYMBOL, SYMBOLS, is_number, unquote
from bpelab.corpus.columns import Choice
from bpelab.corpus.table import Line, Row, row_of

_SPELLED = rf"(?!\w x \d){SYMBOL}(?: {{1,3}}{SYMBOL}){{1,200}}"
_PARTLY_MERGED = r"(?:[^\W\d_]{1,20}+ ){1,50}(?:[^\W\d]{0,20}+</w>|_)"
_WORD = rf"(?P<word>{SYMBOLS}|{QUOTED}|{_SPELLED}|{_PARTLY_MERGED}|\S{{1,200}}?)"
_SIGN = r"\s*+(?:->|=>|[:=,;|→⇒×✕*：，；＝]|[-–—](?=\s)|(?<=\w)[–—]|(?<!\.)\.{4,}+|…{2,9}+)\s*+"
_LABEL = r"(?i:(?:freq(?:uency)?|count|occurs|appears)\s*+[:=]?|[nf]\s*+=|[x×])\s*+"
_COUNT = rf"""["'“]?(?P<count>{NUMBER})["'”]?"""
_TIMES = r"(?:\s*+(?:times?|occurrences?)\b(?!\s*+[:=]?\s*+\d)|[x×]|\s++[x×](?!\s*+[:=]?\s*+\d))"
_END = r"(?:\s*+[,;|，；、]\s*+|\s++|\.?$)"

_WORD_FIRST = re.compile(
    rf"(?:and\s++)??{_WORD}(?P<gap>{_SIGN}|\s++|(?=[(（\[]))"
    rf"(?P<open>[(（\[]\s*+)?(?:{_LABEL})?{_COUNT}{_TIMES}?(?(open)\s*+[)）\]]){_END}"
)
_COUNT_FIRST = re.compile(
    rf"(?:and\s++)?(?P<open>[(\[])?{_COUNT}(?(open)[)\]])"
    rf"(?P<gap>{_SIGN}|x\s++|\s++(?:x|times)\s++(?=[^\s\d]\S)|\s++){_WORD}{_END}"
)
# A word among others that has no count, or a word for its count: `low 5, new` and `low:5, new:two`.
_UNCOUNTED = re.compile(
    rf"(?P<word>{QUOTED}|{_SPELLED}|[^\s,;:=|，：]++|\S$)"
    r"(?:\s*+[:=：]\s*+(?P<count>[^\s\d,;:=]*+)|\s*+[(-]$)?\s*+(?:[,;，]\s*+|$)"
)
_MISCOUNTED = re.compile(rf"({QUOTED}|[^\s,;:=|]++)(?:{_SIGN}|\s++)(\S++)")
_WRAPPED = re.compile(r"(?=.*[\s,:])(?:\([^()]++\)|\[[^][]++\]|\{[^{}]++\})")
_LINE_LABEL = re.compile(r"[^\W\d][\w ]{0,30}[:=]\s++")
_MOST_HAND_TYPED_ROWS = 30


class Pairs:
    """A reader of freely typed rows, which expects one order in all of them: word first or count first."""

    def __init__(self, sample: Sequence[Line], delimiter: str, *, count_first: bool) -> None:
        self.delimiter = delimiter
        self.choice = Choice(int(count_first), int(not count_first), 2)
        self._order = -1 if count_first else 1
        self._pair = _COUNT_FIRST if count_first else _WORD_FIRST
        # The comma of `world, 3` belongs to the word, unless most rows have one.
        endings = [plain[0].removesuffix("w>")[-1:] for _, text in sample if (plain := self._plain(text))]
        signs = ",;，；" if count_first else ":=,;|→×*>：，；＝"
        self._signs = {sign for sign in signs if 2 * endings.count(sign) >= len(endings)}
        self._signs.update(":=：" if len(sample) <= _MOST_HAND_TYPED_ROWS and not count_first else "")

    def _plain(self, text: str) -> list[str]:
        cells = text.split(None, 2)[:: self._order]
        return cells if len(cells) == 2 and cells[1].isdecimal() else []

    def read(self, line: int, text: str) -> list[Row]:
        text = text.lstrip()
        if (plain := self._plain(text)) and plain[0][-1] not in self._signs:
            return [_row(line, *plain)]
        if self._order < 0 and is_number(text):
            return [(line, "", text, "doubtful")]
        if text.startswith("|") and text.count("|") > 2:  # A Markdown row.
            return [(line, text, "", "unreadable")]
        text = (self._order > 0 and text.rstrip(",;| \t")) or text
        text = (_WRAPPED.fullmatch(text) and text[1:-1].strip()) or text
        rows = self._entries(line, text)
        if (
            not rows
            and (label := _LINE_LABEL.match(text))
            and len(rest := self._entries(line, text[label.end() :])) > 1
        ):
            return rest
        if len(rows) != 1 and not any(row[2] for row in rows) and (wrong := _MISCOUNTED.fullmatch(text)):
            word, count = map(unquote, wrong.groups()[:: self._order])
            return [(line, word, count, "doubtful")]
        return rows or [(line, text, "", "unreadable")]

    def _entries(self, line: int, text: str) -> list[Row]:
        """The entries of a row, or none unless they make up the whole row."""
        rows: list[Row] = []
        position = 0
        while position < len(text):
            pair, bare = self._pair.match(text, position), _UNCOUNTED.match(text, position)
            if bare and (bare[0] == text or not is_number(bare["word"])) and not (pair and _covers(pair, bare)):
                rows.append((line, unquote(bare["word"]), bare["count"] or "", "doubtful"))
                position = bare.end()
            elif pair:
                rows.append(_row(line, pair["word"], pair["count"], pair["gap"].strip()))
                position = pair.end()
            else:
                return []
        return [(*row[:3], "doubtful") if row[3] == "numbers" and len(rows) > 1 else row for row in rows]


def _covers(pair: re.Match[str], bare: re.Match[str]) -> bool:
    """Whether a pair is the better reading. In `new,low:5` it is not, as it would make one word of two."""
    return (
        pair.end("word") <= bare.end("word")
        or pair.start("word") > pair.start("count")
        or unquote(pair["word"]) != pair["word"]
    )


def _row(line: int, typed: str, count: str, sign: str = "") -> Row:
    word = unquote(typed)
    # `1,low,5` and `low,5,100` are more likely three columns.
    if sign and ((word == typed != sign and sign in word) or sign in count):
        return line, word, count, "doubtful"
    return row_of(line, word, count, is_quoted=word != typed)
