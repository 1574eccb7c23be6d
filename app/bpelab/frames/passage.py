"""The reading view: a passage of running text, in order, as spans of the distinct words' tokens."""

from collections.abc import Iterator
from typing import Literal

from bpelab.bpe.history import Run
from bpelab.bpe.options import Options
from bpelab.bpe.words import normalize
from bpelab.explain.glyphs import reads_right_to_left
from bpelab.frames.token_span import token_span
from bpelab.protocol.frames import Between, PassageWindow
from bpelab.text.patterns import SAFE_CUT, cut_at_specials, word_pattern

_SYMBOLS = 420
_SNAP = 40
_LONGEST_GAP = 8
_MOST_CUTS_TRIED = 1000

_PieceKind = Literal["word", "gap", "special"]


def context(text: str, offset: int, options: Options) -> tuple[int, int]:
    """The bounds of a slice around a passage that splits as it does in the whole text."""
    if options.split == "none":
        return 0, len(text)

    def is_safe(cut: int) -> bool:
        is_in_special = any(special in text[max(0, cut - len(special) + 1) : cut + len(special)] for special in spaced)
        return SAFE_CUT.match(text, cut) is not None and not is_in_special

    spaced, start = [special for special in options.special if " " in special], _start(text, offset)
    left, right = text.rfind(" ", 0, start + 1), text.find(" ", start + _SYMBOLS)
    for _ in range(_MOST_CUTS_TRIED):
        is_left_safe, is_right_safe = left <= 0 or is_safe(left), right < 0 or is_safe(right)
        if is_left_safe and is_right_safe:
            return max(0, left), len(text) if right < 0 else right
        left = left if is_left_safe else text.rfind(" ", 0, left)
        right = right if is_right_safe else text.find(" ", right + 1)
    return 0, len(text)


def _start(text: str, offset: int) -> int:
    return offset if offset < len(text) else max(0, len(text) - _SNAP)


class Passage:
    """The passage that begins about `offset` characters into the text."""

    def __init__(self, run: Run, text: str, offset: int) -> None:
        self._length, self._options, self.offset = len(text), run.options, offset
        self._start = self._end = _start(text, offset)
        self._pieces: list[tuple[int, int] | Between] = []
        left, right = context(text, offset, run.options)
        self._rtl = reads_right_to_left(text[self._start : self._start + _SYMBOLS])

        self._page = _SYMBOLS // self._symbols_per_character(text[self._start : self._start + _SNAP])

        skip, room = self._start - left, _SYMBOLS
        for kind, piece in self._split(text[left:right]):
            if skip >= len(piece):
                skip -= len(piece)
                continue
            if room <= 0 and kind != "gap":
                return
            # A word is cut only if it is long, so that pages turn between words.
            if 0 < skip < _SNAP:
                self._start = self._end = self._start - skip
                skip = 0
            shown = piece[skip : skip + max(_SNAP, room // self._symbols_per_character(piece))]
            if kind != "word":
                self._pieces.append(Between(shown if kind == "special" else shown[:_LONGEST_GAP], kind == "special"))
            elif (word := run.find_word(piece)) is not None:
                self._pieces.append(self._span(run, word, piece, skip, len(shown)))
            self._end += len(shown)
            room -= len(shown) * self._symbols_per_character(piece)
            if skip + len(shown) < len(piece):
                return
            skip = 0
        self._end = right

    def window(self, run: Run, step: int) -> PassageWindow:
        pieces = [piece if isinstance(piece, Between) else token_span(run, *piece, step) for piece in self._pieces]
        return PassageWindow(self._start, self._end, self._length, self._page, self._rtl, pieces)

    def _split(self, text: str) -> Iterator[tuple[_PieceKind, str]]:
        options = self._options
        for index, section in enumerate(cut_at_specials(text, options.special)):
            if index % 2:
                yield "special", section
                continue
            section, end = normalize(section, options), 0
            for match in word_pattern(options.split).finditer(section):
                yield "gap", section[end : match.start()]
                yield "word", match[0]
                end = match.end()
            yield "gap", section[end:]

    def _symbols_per_character(self, piece: str) -> int:
        sample = piece[:_SNAP]
        return round(len(sample.encode()) / len(sample)) if self._options.unit == "byte" else 1

    def _span(self, run: Run, word: int, spelled: str, skip: int, length: int) -> tuple[int, int]:
        start, end = run.layout.span(word)
        options = self._options

        def position(characters: int) -> int:
            symbols = len(spelled[:characters].encode()) if options.unit == "byte" else characters
            return start + symbols + (options.marker == "start")

        return position(skip) if skip else start, position(skip + length) if skip + length < len(spelled) else end
