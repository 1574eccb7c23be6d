"""Draws the frames of the Train view."""

from collections.abc import Iterator

from bpelab.explain.narration import narrate
from bpelab.explain.positions import PHASE_NAMES, Place, back_target, place_at, step_target
from bpelab.explain.sentences import ratio, token_ids
from bpelab.formats.links import write_place
from bpelab.formats.loading import LoadedRun
from bpelab.frames.pairs import has_winner, top_rows
from bpelab.frames.passage import Passage
from bpelab.frames.timing import phase_share
from bpelab.frames.token_style import styles_of
from bpelab.frames.words import WordRows, fitted_sizes
from bpelab.protocol.commands import View
from bpelab.protocol.frames import (
    Frame,
    Metrics,
    PassageWindow,
    Rule,
    TokenSpan,
    WordsWindow,
    WorkedCount,
)

_CURVE_POINTS = 48
_LABELLED_MERGES = 24
_MOST_TERMS = 3


class Framer:
    """Draws the frames of one run, and remembers the lists that it made for the last ones."""

    def __init__(self, loaded: LoadedRun) -> None:
        self.run = loaded.run
        self.styles = styles_of(self.run.vocabulary)
        self.fitted = fitted_sizes(self.run)
        self._text = loaded.document.setup.corpus.text
        self._rows: WordRows | None = None
        self._passage: Passage | None = None

    def frame(self, position: int, view: View) -> Frame:
        run = self.run
        place = place_at(position, run.merges)
        step, latest = place.rules_step, place.merge - (place.phase == "count")
        frame = Frame(
            position=position,
            place=write_place(place),
            phase=place.phase,
            merge=place.merge,
            step=step,
            words_step=place.words_step,
            step_to=step_target(position, run.merges),
            back_to=back_target(position, run.merges),
            share=phase_share(place),
            metrics=self._metrics(place),
            narration=narrate(run, place),
            pair=run.pair(place.merge) if has_winner(place) else None,
            token=run.token(place.merge) if place.phase in ("merge", "add") else None,
            example=self._example(max(1, latest)) if run.merges else None,
            words=self._words(place, view),
            pairs=top_rows(run, place),
            pair_total=0 if place.phase == "idle" else run.distinct_pairs[place.pairs_step],
            rules=self._rules(step, view),
            curve=self._curve(place.words_step),
            labels=[run.token(merge) for merge in range(1, step + 1)] if run.merges <= _LABELLED_MERGES else [],
        )
        frame.styles = self.styles(_tokens_in(frame))
        return frame

    def whole_frame(self, position: int, view: View) -> Frame:
        """For a viewer that cannot ask for other windows: each list is just what the frame holds."""
        frame = self.frame(position, view)
        if isinstance(frame.words, WordsWindow):
            frame.words.total = len(frame.words.rows)
        return frame

    def _metrics(self, place: Place) -> Metrics:
        run = self.run
        return Metrics(
            phase=PHASE_NAMES[place.phase],
            step=f"{place.rules_step} / {run.max_merges}",
            vocab=str(run.vocabulary.size_at(place.rules_step)),
            tokens=str(run.totals[place.words_step]),
            compression=ratio(run.compression(place.words_step)),
        )

    def _example(self, merge: int) -> WorkedCount:
        run = self.run
        words, times, amounts = run.contributions(merge)
        shown = len(words) if len(words) <= _MOST_TERMS else _MOST_TERMS - 1
        named = sorted(zip(words[:shown].tolist(), times[:shown].tolist(), strict=True))
        terms = [[f"{repeats:,}", f"{run.word_count(word):,}"] for word, repeats in named]
        rest = [[f"{int(amounts[shown:].sum()):,}"]] if shown < len(words) else []
        return WorkedCount(run.pair(merge), terms + rest, f"{run.count(merge):,}")

    def _words(self, place: Place, view: View) -> WordsWindow | PassageWindow:
        if view.words == "passage" and self._text:
            if not self._passage or self._passage.offset != view.passage:
                self._passage = Passage(self.run, self._text, view.passage)
            return self._passage.window(place.words_step)
        if not self._rows or self._rows.span != view.span:
            self._rows = WordRows(self.run, view.span, self.fitted is not None)
        return self._rows.window(place, view)

    def _rules(self, step: int, view: View) -> list[Rule]:
        run = self.run
        offset = max(0, min(step if view.first_rule is None else view.first_rule, step - view.rules))
        merges = range(offset + 1, min(step, offset + view.rules) + 1)
        return [Rule(merge, run.pair(merge), run.token(merge), f"{run.count(merge):,}") for merge in merges]

    def _curve(self, step: int) -> list[tuple[int, float]]:
        passed = (at for at in sampled_steps(self.run.merges) if at < step)
        return [(at, float(self.run.totals[at])) for at in (*passed, step)]


def sampled_steps(merges: int) -> list[int]:
    """Where a curve over the merges is sampled: most densely at the start, where it bends."""
    if merges <= _CURVE_POINTS:
        return list(range(merges))
    return sorted({merges * point**2 // _CURVE_POINTS**2 for point in range(_CURVE_POINTS)})


def _tokens_in(frame: Frame) -> Iterator[int]:
    yield from (
        *token_ids(frame.narration),
        *(frame.example.pair if frame.example else ()),
        *frame.labels,
        *(frame.pair or ()),
    )
    words = frame.words
    for piece in words.pieces if isinstance(words, PassageWindow) else (row.tokens for row in words.rows):
        if isinstance(piece, TokenSpan):
            yield from piece.ids
    for row in frame.pairs:
        yield from row.pair
    for rule in frame.rules:
        yield from (*rule.pair, rule.token)
