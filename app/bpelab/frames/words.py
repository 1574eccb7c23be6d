"""The window of the words panel. A long word takes several rows, so a row's size never depends on the corpus."""

import re
from functools import cached_property

import numpy as np

from bpelab.bpe.history import Contributions, Run
from bpelab.bpe.words import normalize
from bpelab.explain.glyphs import cells, reads_right_to_left, token_glyph
from bpelab.explain.positions import Place
from bpelab.frames.token_span import token_span
from bpelab.protocol.commands import View
from bpelab.protocol.frames import (
    WordRow,
    WordsWindow,
)
from bpelab.text.word_counts import Ints

_FITTED_WORDS = 24
_FITTED_SYMBOLS = 240
_DIRECTION_SAMPLE = 64


def fitted_sizes(run: Run) -> list[tuple[int, int]] | None:
    """For a corpus that fits its panel whole: each word's base symbols, and their width in character cells."""
    if run.word_total > _FITTED_WORDS or len(run.joined_by) > _FITTED_SYMBOLS:
        return None
    widths = [
        [sum(cells(text) for _, text in token_glyph(run.vocabulary, token)) for token in tokens]
        for tokens in run.all_word_tokens(0)
    ]
    return [(len(word), sum(word)) for word in widths]


class WordRows:
    """All the rows of a run, at `span` base symbols a row."""

    def __init__(self, run: Run, span: int, fitted: bool) -> None:
        self._run, self._fitted = run, fitted
        self.span = span
        self._width = _FITTED_SYMBOLS if fitted else span
        self._listed: tuple[str, Ints | None, int] = ("all", None, run.word_total)

    @cached_property
    def _first_rows(self) -> Ints:
        rows = -((1 - np.diff(self._run.layout.starts)) // self._width)
        return np.concatenate(([0], np.cumsum(rows))).astype(np.int32)

    def window(self, place: Place, view: View) -> WordsWindow:
        listing, listed, words = self._listing(place, view)
        total = int(self._first_rows[-1]) if listed is None else len(listed)
        limit = _FITTED_WORDS if self._fitted else view.rows
        offset = max(0, min(view.scrolled[1] if view.scrolled[0] == listing else 0, total - limit))
        shown = np.arange(offset, min(total, offset + limit)) if listed is None else listed[offset : offset + limit]
        word_of = np.searchsorted(self._first_rows, shown, side="right") - 1
        rows = [self._row(row, word, place) for row, word in zip(shown.tolist(), word_of.tolist(), strict=True)]
        return WordsWindow(listing, words, total, offset, rows)

    def _listing(self, place: Place, view: View) -> tuple[str, Ints | None, int]:
        # While pairs are counted, the words of the coming merge would give its winner away.
        merge = place.merge - (place.phase == "count") if place.in_cycle else 0
        if self._fitted or not (view.search or (view.words == "touched" and merge)):
            return "all", None, self._run.word_total
        name = f"search:{view.search}" if view.search else f"touched:{merge}"
        if name != self._listed[0]:
            self._listed = (name, *(self._found(view.search) if view.search else self._touched(merge)))
        return self._listed

    def _touched(self, merge: int) -> tuple[Ints, int]:
        """The words that add most to the count come first."""
        contributions: Contributions = self._run.contributions(merge)
        rows, words = self._rows_at(self._run.occurrences(merge))
        by_word = np.argsort(contributions.words)
        ranks = by_word[np.searchsorted(contributions.words[by_word], words)]
        return rows[np.argsort(ranks, kind="stable")], len(contributions.words)

    def _found(self, search: str) -> tuple[Ints, int]:
        """The shortest word leads, since that is the exact match if there is one. The others go by frequency."""
        run, layout = self._run, self._run.layout
        pattern = re.compile(re.escape(normalize(search, run.options).encode(errors="replace")), re.IGNORECASE)
        source = run.vocabulary.source
        hits = np.fromiter((m.start() for m in pattern.finditer(source, 0, int(layout.source_starts[-1]))), np.int64)
        words = np.searchsorted(layout.source_starts, hits, side="right") - 1
        inside = hits - layout.source_starts[words]
        if run.options.unit == "char":
            characters = np.cumsum(np.frombuffer(source, np.uint8) & 0xC0 != 0x80, dtype=np.int32)
            inside = characters[hits] - characters[layout.source_starts[words]]
        rows, words = self._rows_at(np.minimum(layout.starts[words] + inside, layout.starts[words + 1] - 2))
        lengths = layout.starts[words + 1] - layout.starts[words]
        shortest = lengths == lengths.min(initial=len(source))
        return rows[np.lexsort((-layout.counts[words].astype(float), ~shortest))], len(np.unique(words))

    def _rows_at(self, positions: Ints) -> tuple[Ints, Ints]:
        """The distinct rows that hold ascending positions, and their words. A word of two rows is kept whole."""
        layout, first_rows = self._run.layout, self._first_rows
        words = layout.words_at(positions)
        rows = first_rows[words] + (positions - layout.starts[words]) // self._width
        two_rows = first_rows[words[first_rows[words + 1] - first_rows[words] == 2]]
        rows = np.unique(np.concatenate((rows, two_rows, two_rows + 1)))
        return rows, np.searchsorted(first_rows, rows, side="right") - 1

    def _row(self, row: int, word: int, place: Place) -> WordRow:
        run, step = self._run, place.words_step
        word_start, word_end = run.layout.span(word)
        start = word_start + (row - int(self._first_rows[word])) * self._width
        end = min(word_end, start + self._width)
        count = run.word_count(word)
        spelled, spelled_end = run.word_span(word)
        head = run.vocabulary.source[spelled : min(spelled_end, spelled + _DIRECTION_SAMPLE)]
        result = WordRow(start, token_span(run, start, end, step), f"{count:,}" if start == word_start else "")
        result.rtl = not head.isascii() and reads_right_to_left(head.decode(errors="ignore"))
        if place.phase == "best":
            first, last = np.searchsorted(run.occurrences(place.merge), (start, end)).tolist()
            result.adds = f"{count * (last - first):,}" if last > first else ""
        if (start, end) != (word_start, word_end):
            before = token_span(run, max(word_start, start - self._width), start, step).ids
            after = token_span(run, end, min(word_end, end + self._width), step).ids
            result.beside = (before[-1] if before else -1, after[0] if after else -1)
        return result
