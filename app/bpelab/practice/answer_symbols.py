"""The tokens that an answer may name: the corpus's symbols, and what the answer's own earlier merges made.

They tell merges from titles and notes. The right answer has no say.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from bpelab.bpe.spelling import readings
from bpelab.bpe.vocabulary import Vocabulary
from bpelab.corpus.literals import evaluated
from bpelab.practice.answer_patterns import QUOTED
from bpelab.text.word_counts import GAP_BYTE

WrittenToken = str | bytes | int
"""A spelling, exact bytes, or an id."""

_ESCAPE = re.compile(rb"\\x([0-9A-Fa-f]{2})|\\(?=[_|]|</w>|\xe2\x96\x81)|\xe2\x97\x8c")


class WrittenMerge(NamedTuple):
    """One merge of a learner's answer, as it was read."""

    left: WrittenToken
    right: WrittenToken
    frequency: int | None = None


def spellings(token: str | bytes, vocabulary: Vocabulary) -> set[bytes]:
    r"""The bytes that a token may stand for. Our tables show a byte as `\xC3`, a line end as `↵`, and `_` as `\_`."""
    found = readings(token, vocabulary)
    if isinstance(token, str) and ("\\" in token or not token.isascii()):
        text = unicodedata.normalize("NFC", token) if vocabulary.options.unit == "char" else token
        raw = text.translate(str.maketrans("␣↵⇥", " \n\t")).encode(errors="replace")
        found.add(_ESCAPE.sub(lambda escape: bytes.fromhex((escape[1] or b"").decode()), raw))
    return found


def unquoted(token: str) -> str | bytes:
    if not QUOTED.fullmatch(token):
        return token
    text = token[3:-3] if token.startswith("`` ") else token[1:-1] if token[0] == "`" else evaluated(token)
    return text.encode(errors="surrogateescape") if token[0] == "b" else text


class Symbols:
    """The merges read so far, and the tokens that are known after them."""

    def __init__(self, vocabulary: Vocabulary, words: bytes) -> None:
        self.options, self.alphabet, self._holds = vocabulary.options, set(words), cache(words.__contains__)
        self.merges: list[WrittenMerge] = []
        self._spellings = cache(lambda token: spellings(token, vocabulary))
        self._by_id = list(map(vocabulary.raw, range(vocabulary.base)))
        self._known = {raw for raw in self._by_id if raw[0] in self.alphabet}

    def _spell(self, token: WrittenToken) -> set[bytes]:
        if isinstance(token, int):
            return {self._by_id[token] if 0 <= token < len(self._by_id) else b""}
        found = self._spellings(token)
        return found & self._known or found

    def _joined(self, left: WrittenToken, right: WrittenToken) -> set[bytes]:
        return {first + second for first in self._spell(left) for second in self._spell(right)}

    def knows(self, token: WrittenToken) -> bool:
        return not self._known.isdisjoint(self._spell(token) if isinstance(token, int) else self._spellings(token))

    def knows_pair(self, merge: WrittenMerge) -> bool:
        return self.knows(merge.left) and self.knows(merge.right)

    def makes(self, merge: WrittenMerge, result: WrittenToken) -> bool:
        return not self._joined(merge.left, merge.right).isdisjoint(self._spellings(result))

    def add(self, merge: WrittenMerge) -> None:
        made = self._joined(merge.left, merge.right)
        self.merges.append(merge)
        self._by_id.append(min(made))
        self._known |= made

    @contextmanager
    def supposing(self, merge: WrittenMerge) -> Iterator[None]:
        """Adds a merge for a while, to see how what follows it would be read."""
        new = self._joined(merge.left, merge.right) - self._known
        self.add(merge)
        yield
        del self.merges[-1], self._by_id[-1]
        self._known -= new

    def pair(self, left: str | bytes, right: str | bytes) -> WrittenMerge:
        """Two numbers are ids if the first merge's are. Those are, unless they make more sense as tokens."""
        if isinstance(left, str) and left.isdecimal() and re.fullmatch("[0-9]{1,9} [0-9]{1,9}", f"{left} {right!s}"):
            ids = WrittenMerge(int(left), int(right))
            is_token = self.knows if self.knows_pair(ids) else self.occurs
            if isinstance(self.merges[0].left, int) if self.merges else not (is_token(left) and is_token(right)):
                return ids
        return WrittenMerge(left, right)

    def occurs(self, token: WrittenToken) -> bool:
        return any(map(self._holds, self._spell(token)))

    def is_word(self, token: WrittenToken) -> bool:
        """Whether a token spells a whole word of the corpus, with or without the marker."""
        marker = self.options.marker_text.encode()
        forms = (form for raw in self._spell(token) for form in (raw, raw + marker, marker + raw, b" " + raw))
        return any(self._holds(GAP_BYTE + form + GAP_BYTE) for form in forms)

    def may_be_token(self, word: str) -> bool:
        """Whether a word may be meant as a token, if a wrong one: a letter, a marker, or a short part of a word."""
        is_symbol = word != "I" and (self.knows(word.lower()) or re.fullmatch(r"[^\W\d]|.*(?:_|</\w>)|▁.*", word))
        is_part = len(word) <= 3 and not word.istitle() and self.occurs(word) and not self.is_word(word)
        return bool(self.knows(word) or is_symbol or is_part)
