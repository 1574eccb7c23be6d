"""Rows as people type them: `low 5`, `low:5, lower:2`, `low (5)`, `5 × low`."""

import re
from collections.abc import Sequence

from bpelab.corpus.cells import NUMBER, QUOTED, is_number, unquote
from bpelab.corpus.table import Line, TableRow, fit_of

_SYMBOL = r"(?:[^\s\d]?</w>|\[\w{3}\]|[^\W\d]|[▁·'$])"
_SPELLED = rf"(?!\w x \d){_SYMBOL}(?: {{1,3}}{_SYMBOL}){{1,200}}"
_PARTLY_MERGED = r"(?:[^\W\d_]{1,20}+ ){1,50}(?:[^\W\d]{0,20}+</w>|_)"
_WORD = rf"(?P<word>{QUOTED}|{_SPELLED}|{_PARTLY_MERGED}|\S+?)"
_SIGN = r"(?:->|=>|[:=,;|→⇒×✕*：，；＝]|[-–—](?=\s)|(?<=\w)[–—]|(?<!\.)\.{4,}+|…{2,9}+)"
_COUNT_LABEL = r"(?i:(?:freq(?:uency)?|count|occurs|appears)\s*+[:=]?|[nf]\s*+=|[x×])\s*+"
_COUNT = rf"""["'“]?(?P<count>{NUMBER})["'”]?"""
_TIMES = r"(?:\s*+(?:times?|occurrences?)\b(?!\s*+[:=]?\s*+\d)|[x×]|\s++[x×](?!\s*+[:=]?\s*+\d))"
_END = r"(?:\s*+[,;|，；、]\s*+|\s++|\.?$)"

_WORD_FIRST = re.compile(
    rf"(?:and\s++)??{_WORD}(?P<gap>\s*+{_SIGN}\s*+|\s++|(?=[(（\[]))"
    rf"(?P<open>[(（\[]\s*+)?(?:{_COUNT_LABEL})?{_COUNT}{_TIMES}?(?(open)\s*+[)）\]]){_END}"
)
_COUNT_FIRST = re.compile(
    rf"(?:and\s++)?(?P<open>[(\[])?{_COUNT}(?(open)[)\]])"
    rf"(?P<gap>\s*+{_SIGN}\s*+|x\s++|\s++(?:x|times)\s++(?=[^\s\d]\S)|\s++){_WORD}{_END}"
)
_PLAIN_WORD_FIRST = re.compile(r"(?P<word>\S++)\s++(?P<count>\d++)")
_PLAIN_COUNT_FIRST = re.compile(r"(?P<count>\d++)\s++(?P<word>\S++)")
_BARE_WORD = re.compile(rf"(?P<word>{QUOTED}|{_SPELLED}|[^\s,;:=|，：]++|\S$)(?:\s*+[,;，]\s*+|\s*+[:=：(-]?$)")
_WRONG_COUNT = re.compile(rf"(?P<word>{QUOTED}|[^\s,;:=|]++)(?:\s*+{_SIGN}\s*+|\s++)(?P<count>\S++)")
_WRONG_ITEM = re.compile(r"(?P<word>\w++)\s*+[:=]\s*+(?P<count>[^\s\d,;:=]*+)(?:[,;]\s*+|$)")
_DIGIT = re.compile(r"\d")
_LINE_LABEL = re.compile(r"[^\W\d][\w ]{0,30}[:=]\s++")
_IN_BRACKETS = re.compile(r"(?=.*[\s,:])(?:\([^()]++\)|\[[^][]++\]|\{[^{}]++\})")
_TWO_CELLS = re.compile(r"[^,;\t]++(?P<delimiter>[,;\t]) ?\d++")
_WORDY_COUNT = re.compile(r"(?P<word>[^,;\t]++)(?P<delimiter>[,;\t]) ?(?P<count>[^\W\d]{2,}+\.? \d++)")
_MOST_HAND_TYPED_ROWS = 30


class PairLayout:
    """A reader of freely typed rows, which expects one order in all of them: word first or count first."""

    def __init__(self, sample: Sequence[Line], *, count_first: bool) -> None:
        self._count_first = count_first
        self._pair = _COUNT_FIRST if count_first else _WORD_FIRST
        self._plain = _PLAIN_COUNT_FIRST if count_first else _PLAIN_WORD_FIRST
        self._delimiters = self._trailing_delimiters(sample)
        between = [row["delimiter"] for _, text in sample if (row := _TWO_CELLS.fullmatch(text))]
        self._cell_delimiter = next((sign for sign in ",;\t" if 2 * between.count(sign) > len(sample)), "")

    def _trailing_delimiters(self, sample: Sequence[Line]) -> str:
        """The signs to strip from a word's end. The comma of `world, 3` is stripped only if most rows have one."""
        endings = [row["word"][-1] for _, text in sample if (row := self._plain.fullmatch(text))]
        signs = ",;，；" if self._count_first else ":=,;|→×*>：，；＝"
        usual = "".join(sign for sign in signs if 2 * endings.count(sign) >= len(endings))
        if len(endings) > 1 and usual == ">":  # Words that end in </w>.
            usual = ""
        return usual + (":=：" if len(sample) <= _MOST_HAND_TYPED_ROWS and not self._count_first else "")

    def read(self, line: int, text: str) -> list[TableRow]:
        # Among rows like `lower,2`, the row `low,about 5` has a wrong count, not the word `low,about`.
        if self._cell_delimiter and (row := _WORDY_COUNT.fullmatch(text)) and row["delimiter"] == self._cell_delimiter:
            return [TableRow(line, unquote(row["word"]), row["count"], "doubtful")]
        plain = self._plain.fullmatch(text)
        if plain and plain["word"][-1] not in self._delimiters:
            word, count = plain.group("word", "count")
            return [TableRow(line, unquote(word), count, fit_of(word, count))]
        if text.startswith("|") and text.count("|") > 2:  # A Markdown row.
            return [TableRow(line, text, "", "unreadable")]
        if not self._count_first:
            text = text.rstrip(",;| \t") or text
        if _IN_BRACKETS.fullmatch(text):
            text = text[1:-1].strip() or text
        if entries := self._pairs(line, text, 0):
            return entries
        label = _LINE_LABEL.match(text)
        if label and len(entries := self._pairs(line, text, label.end())) > 1:
            return entries
        if self._count_first and is_number(text):
            return [TableRow(line, "", text, "doubtful")]
        if wrong := _WRONG_COUNT.fullmatch(text):
            word, count = wrong.group("count", "word") if self._count_first else wrong.group("word", "count")
            return [TableRow(line, unquote(word), unquote(count), "doubtful")]
        return [TableRow(line, text, "", "unreadable")]

    def _pairs(self, line: int, text: str, position: int) -> list[TableRow]:
        """The entries of a row, or none unless they make up the whole row."""
        entries = []
        while position < len(text):
            # Trying a bare word first keeps a long row of them from being searched once for each.
            found = _BARE_WORD.match(text, position)
            if found and self._is_bare(found):
                entries.append(TableRow(line, unquote(found["word"]), "", "doubtful"))
            elif not self._count_first and (found := _WRONG_ITEM.match(text, position)):
                entries.append(TableRow(line, found["word"], found["count"], "doubtful"))
            elif found := self._pair.match(text, position):
                entries.append(_entry(line, found))
            else:
                return []
            position = found.end()
        if len(entries) > 1:
            for entry in entries:
                entry.fit = "doubtful" if entry.fit == "numbers" else entry.fit
        return entries

    def _is_bare(self, found: re.Match[str]) -> bool:
        """Whether the word stands without a count."""
        word, text, end = found["word"], found.string, found.end()
        if is_number(word):
            return not self._count_first and word == text
        if self._count_first:
            return not self._pair.match(word)
        # In `lower,two` the second word is a wrong count.
        is_wrong_count = found.start() == 0 and end < len(text) and not re.search(r"[\s,;\d]", text[end : end + 50])
        pair = _DIGIT.search(text, found.start(), end + 15) and self._pair.match(text, found.start(), end + 50)
        return not (is_wrong_count or (pair and pair.end("word") <= found.end("word")))


def _entry(line: int, pair: re.Match[str]) -> TableRow:
    typed, gap, count = pair.group("word", "gap", "count")
    word, sign = unquote(typed), gap.strip()
    # `1,low,5` and `low,5,100` are more likely three columns.
    hides_columns = sign and ((word == typed != sign and sign in word) or sign in count)
    return TableRow(line, word, count, "doubtful" if hides_columns else fit_of(typed, count))
