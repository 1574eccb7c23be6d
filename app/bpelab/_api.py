"""The Python interface. `bpelab` exports what is public."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import index
from os import PathLike, fspath
from typing import Any, NamedTuple

from bpelab._errors import InputError, quoted
from bpelab.bpe import tokenizer
from bpelab.bpe.options import DEFAULT_CONVENTION, convention_options, resolve_options
from bpelab.bpe.setup import DEFAULT_MERGES, Corpus, Setup, check_count
from bpelab.explain.positions import END
from bpelab.formats import loading
from bpelab.formats.document import Document


class Encoding(NamedTuple):
    """A text's tokens, spelled as in `bpelab encode --json`, and their ids. `[UNK]` has the id None.

    >>> train({"hug": 3, "pug": 2}, 1, convention="alphabetical").encode("mug")
    Encoding(tokens=['[UNK]', 'ug'], ids=[None, 4])
    """

    tokens: list[str]
    ids: list[int | None]


class Tokenizer:
    """What `load` and `train` return. Do not construct one yourself.

    >>> tokenizer = train("to be or not to be", 3, convention="minbpe")
    >>> tokens, ids = tokenizer.encode("to bed 🙂")
    >>> tokens[:3], tokenizer.decode(ids)
    (['to', 'Ġbe', 'd'], 'to bed 🙂')
    """

    def __init__(self, _tokenizer: tokenizer.Tokenizer) -> None:
        self._tokenizer = _tokenizer

    @property
    def merges(self) -> list[tuple[str, str]]:
        """The rules in the order learned."""
        spell = self._tokenizer.spell
        return [(spell(left), spell(right)) for left, right, _ in self._tokenizer.rules]

    @property
    def vocab_size(self) -> int:
        return self._tokenizer.size

    def encode(self, text: str, merges: int | None = None) -> Encoding:
        """Applies the rules, or only the first `merges` of them, in the order learned."""
        limit = None if merges is None else _whole(merges, "merges")
        tokens = list(self._tokenizer.encode(_checked_text(text, "The text"), limit))
        return Encoding(list(map(cache(self._tokenizer.spell), tokens)), list(map(self._tokenizer.id_of, tokens)))

    def decode(self, ids: Iterable[int | None]) -> str:
        """At byte level, exactly the text that was encoded. With characters, a marker becomes one space."""
        return self._tokenizer.decode(id_ if id_ is None else _whole(id_, "An id") for id_ in ids)

    def __repr__(self) -> str:
        return f"<Tokenizer merges={len(self._tokenizer.rules)} vocab_size={self.vocab_size}>"


class Training(Tokenizer):
    """The result of `train`. Tokens are spelled as in `bpelab train --json`.

    >>> result = train({"hug": 3, "pug": 2}, 2, convention="alphabetical")
    >>> result.merges, result.counts
    ([('u', 'g'), ('h', 'ug')], [5, 3])
    >>> result.words
    {'hug': ['hug'], 'pug': ['p', 'ug']}
    >>> result.vocab_size, result.total_tokens, round(result.compression, 2), result.stopped
    (6, 7, 2.14, 'max-merges')
    """

    def __init__(self, _loaded: loading.LoadedRun) -> None:
        super().__init__(_loaded.tokenizer)
        self._run, self._document = _loaded.run, _loaded.document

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

    def export(self, format: str) -> str:
        """The text of the file that `bpelab export --to FORMAT` writes.

        >>> print(train({"hug": 3, "pug": 2}, 2, convention="subword-nmt").export("subword-nmt"), end="")
        #version: 0.2
        u g</w>
        h ug</w>
        """
        # Imported here to keep `import bpelab` quick.
        from bpelab.export.formats import export

        return export(format, self._run, self._document)[0]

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
    return Training(loading.load(Document(setup, END), vocab_size=size, spelled_choices=_choices(choose or {})))


def load(source: str | PathLike[str]) -> Tokenizer:
    """Loads a tokenizer.json, a merges file or a Hugging Face model by name. A saved file gives a `Training`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "tokenizer.json")
    ...     _ = file.write_text(train({"low": 5}, 2).export("tokenizer-json"), encoding="utf-8")
    ...     load(file).encode("lowl").tokens
    ['low', 'l', '_']
    """
    from bpelab.formats.tokenizers.finding import find_tokenizer

    if not isinstance(source, str | PathLike):
        raise InputError(f"Give a path or a model's name, not {quoted(repr(source))}.")
    found = find_tokenizer(fspath(source))
    return Training(loading.load(found)) if isinstance(found, Document) else Tokenizer(found)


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


def _checked_text(text: object, what: str = "A word") -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be a string, not {quoted(repr(text))}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"The text holds half of a character (a lone surrogate) at index {error.start}.") from None
    return text
