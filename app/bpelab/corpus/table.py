"""A table as it was found in the text, before its counts are checked and added up."""

import re
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from bpelab.corpus.cells import is_number

# pair: a word and a number, which speaks for a table. numbers: two numbers, which says nothing either way.
# doubtful: usable in a table, but speaks against one. unreadable: `word` holds the whole row.
Fit = Literal["pair", "numbers", "doubtful", "unreadable"]
Line = tuple[int, str]

_LONGEST_USUAL_WORD = 100
# A sentence in a script without spaces, or the first cells of a row such as `the;1 200`.
_MORE_THAN_A_WORD = re.compile(r".[，。、；！？]|^[^\W\d]++(?:[,;|]\w|[:=]\d)")


# gc=False, since the garbage collector would otherwise take most of the time for a long table.
class TableRow(msgspec.Struct, gc=False):
    """One entry as it was typed: its line number, word and count, and how much it looks like a table's row."""

    line: int
    word: str
    count_text: str
    fit: Fit


@dataclass
class FoundTable:
    """The entries that a reader found in a text, with the evidence on whether the text is a table at all."""

    entries: list[TableRow]
    skipped: list[Line] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # Lines set aside on a guess. Enough of them mean that this is prose after all.
    guessed_titles: int = 0
    footers: int = 0
    may_end_in_total: bool = False
    # An error that matters only once the text is known to be a table.
    fault: str = ""
    # Its words are neither joined nor stripped of a marker.
    verbatim: bool = False

    def share_of_pairs(self) -> float:
        return self._having("pair") / max(1, len(self.entries) + self.footers - self._having("numbers"))

    def is_convincing(self) -> bool:
        pairs = self._having("pair")
        return self.share_of_pairs() > 0.5 and self.guessed_titles <= (pairs if pairs > 1 else 0)

    def _having(self, fit: Fit) -> int:
        return [entry.fit for entry in self.entries].count(fit)


def fit_of(word: str, count_text: str) -> Fit:
    """How much a typed word, quotes included, and the text in its count's place look like a table's row."""
    if not word or len(word) > _LONGEST_USUAL_WORD or not is_number(count_text):
        return "doubtful"
    if word.isalpha():
        return "pair"
    if _MORE_THAN_A_WORD.search(word):
        return "doubtful"
    return "numbers" if is_number(word) else "pair"
