"""The Python interface. `bpelab` exports what is public."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

from bpelab._errors import InputError, quoted
from bpelab.bpe import training
from bpelab.bpe.options import DEFAULT_CONVENTION, convention_options, resolve_options
from bpelab.bpe.run import Run
from bpelab.bpe.setup import DEFAULT_MERGES, Corpus, Setup, check_count


class Training:
    """The result of `train`. Tokens are spelled as in `bpelab train --json`.

    >>> result = train({"hug": 3, "pug": 2}, 2, convention="alphabetical")
    >>> result.merges, result.counts
    ([('u', 'g'), ('h', 'ug')], [5, 3])
    >>> result.words
    {'hug': ['hug'], 'pug': ['p', 'ug']}
    >>> result.vocab_size, result.total_tokens, round(result.compression, 2), result.stopped
    (6, 7, 2.14, 'max-merges')
    """

    def __init__(self, _run: Run) -> None:
        self._run = _run

    @property
    def merges(self) -> list[tuple[str, str]]:
        """The rules in the order learned."""
        spell = self._run.vocabulary.spell
        return [(spell(left), spell(right)) for left, right in self._run.vocabulary.rules]

    @property
    def counts(self) -> list[int]:
        """Each merged pair's count when it was merged."""
        return list(self._run.merge_counts)

    @property
    def words(self) -> dict[str, list[str]]:
        """Each distinct word's tokens after the last merge."""
        run = self._run
        segmented = zip(run.words(), run.all_word_tokens(run.merges), strict=True)
        return {word: [run.vocabulary.spell(token) for token in tokens] for word, tokens in segmented}

    @property
    def vocab_size(self) -> int:
        return self._run.vocabulary.size_at(self._run.merges)

    @property
    def total_tokens(self) -> int:
        """Tokens in the corpus after the last merge, weighted by word frequency."""
        return self._run.totals[-1]

    @property
    def compression(self) -> float:
        return self._run.compression(self._run.merges)

    @property
    def stopped(self) -> str:
        """Why training ended: `max-merges`, `no-pairs` or `min-count`."""
        return self._run.stopped

    def __repr__(self) -> str:
        return f"<Training merges={self._run.merges} vocab_size={self.vocab_size} compression={self.compression:.2f}>"


def train(
    corpus: Mapping[str, int] | str,
    merges: int | None = None,
    *,
    vocab_size: int | None = None,
    convention: str = DEFAULT_CONVENTION,
    split: str | None = None,
    unit: str | None = None,
    marker: str | None = None,
    marker_text: str | None = None,
    ties: str | None = None,
    min_count: int | None = None,
    lowercase: bool | None = None,
    special: Sequence[str] | None = None,
    choose: Mapping[int, tuple[str, str]] | None = None,
) -> Training:
    """Learn merges from word counts, or from a string of running text.

    It makes 10 merges unless given `merges` or `vocab_size`. An option overrides the convention's value.
    `choose` replaces the winner at the given steps, counted from 1.

    >>> train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, 3).merges
    [('e', 's'), ('es', 't'), ('est', '_')]
    >>> train("to be or not to be", 2, convention="minbpe").merges
    [('t', 'o'), ('Ġ', 'b')]
    >>> train({"low": 5}, 2, choose={1: ("w", "_")}).merges
    [('w', '_'), ('l', 'o')]
    """
    if merges is not None and vocab_size is not None:
        raise InputError("Give merges or vocab_size, not both.")
    options = resolve_options(
        convention_options(convention),
        split=split,
        unit=unit,
        marker=marker,
        marker_text=marker_text,
        ties=ties,
        min_count=min_count,
        lowercase=lowercase,
        special=special,
    )
    setup = Setup(_corpus(corpus), options, DEFAULT_MERGES if merges is None else _whole(merges, "merges"))
    size = None if vocab_size is None else _whole(vocab_size, "vocab_size")
    return Training(training.train(setup, vocab_size=size, spelled_choices=_choices(choose or {})))


def _whole(value: Any, what: str) -> int:
    try:
        return int(value) if isinstance(value, float) and value.is_integer() else index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {quoted(repr(value))}.") from None


def _choices(choose: Any) -> dict[int, tuple[str, str]]:
    def is_pair(value: object) -> bool:
        return isinstance(value, tuple | list) and len(value) == 2 and all(isinstance(token, str) for token in value)

    if not (isinstance(choose, Mapping) and all(map(is_pair, choose.values()))):
        raise InputError('choose must map each step to two tokens, as in {1: ("l", "o")}.')
    return {_whole(step, "A step in choose"): (left, right) for step, (left, right) in choose.items()}


def _corpus(given: Mapping[str, int] | str) -> Corpus:
    if isinstance(given, str):
        return Corpus("text", text=_checked_text(given))
    if not hasattr(given, "items"):
        raise InputError(
            f"The corpus must be a string or a dict of word counts, not a {type(given).__name__}. "
            "collections.Counter makes one from a list of words."
        )
    rows = []
    for word, value in given.items():
        if count := _whole(value, f"The count of {quoted(_checked_text(word))}"):
            check_count(word, count)
            rows.append((word, count))
    return Corpus("counts", tuple(rows))


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"A word must be a string, not {quoted(repr(text))}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"The text holds half of a character (a lone surrogate) at index {error.start}.") from None
    return text
