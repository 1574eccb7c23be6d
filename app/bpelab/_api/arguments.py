"""Checks what a caller passes, so that a mistake gets an `InputError` that names it."""

import warnings
from collections.abc import Mapping
from operator import index
from os import PathLike, fspath
from typing import Any, get_args

from bpelab._errors import InputError, quoted
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Corpus, check_count
from bpelab.corpus.reading import CorpusFormat, read_corpus
from bpelab.formats.files import is_file, read_file
from bpelab.formats.saved import looks_saved

GivenCorpus = Mapping[str, int] | str | PathLike[str]
_LONGEST_PATH = 300


def whole(value: Any, what: str) -> int:
    try:
        return int(value) if isinstance(value, float) and value.is_integer() else index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {quoted(repr(value))}.") from None


def choices_of(choose: Any) -> dict[int, tuple[str, str]]:
    def is_pair(value: object) -> bool:
        return isinstance(value, tuple | list) and len(value) == 2 and all(isinstance(token, str) for token in value)

    if not (isinstance(choose, Mapping) and all(map(is_pair, choose.values()))):
        raise InputError('choose must map each step to two tokens, as in {1: ("l", "o")}.')
    return {whole(step, "A step in choose"): (left, right) for step, (left, right) in choose.items()}


def corpus_of(given: GivenCorpus, options: Options, format: Any, encoding: str | None) -> Corpus:
    if isinstance(given, PathLike):
        return _file_corpus(read_file(fspath(given), "The corpus"), options, format, encoding)
    if format != "auto" or encoding:
        raise InputError("format and encoding are for a corpus that is a Path. A string is always running text.")
    if isinstance(given, str):
        if names_a_file(given):
            warn(f"{quoted(given, 200)} was taken as the corpus's own text. To read that file, pass a pathlib.Path.")
        return Corpus("text", text=checked_text(given))
    if not hasattr(given, "items"):
        raise InputError(
            f"The corpus must be a string, a Path or a dict of word counts, not a {type(given).__name__}. "
            + ("collections.Counter makes one from a list of words." if isinstance(given, list | tuple) else "")
        )
    rows = []
    for word, value in given.items():
        if count := whole(value, f"The count of {quoted(checked_text(word))}"):
            check_count(word, count)
            rows.append((word, count))
    return Corpus.of_counts(rows)


def _file_corpus(data: bytes, options: Options, format: Any, encoding: str | None) -> Corpus:
    if format not in get_args(CorpusFormat):
        raise InputError(f"format cannot be {quoted(str(format))}. Choose one of: {', '.join(get_args(CorpusFormat))}.")
    if looks_saved(data):
        raise InputError("This is a saved file, not a corpus. Open it with bpelab.load.")
    corpus, notices = read_corpus(data, options, format, encoding)
    warn(*notices)
    return corpus


def names_a_file(text: str) -> bool:
    return len(text) < _LONGEST_PATH and "." in text and text.isprintable() and is_file(text)


def warn(*notices: str) -> None:
    """Says what the command line would say on standard error."""
    for notice in notices:
        warnings.warn(notice, stacklevel=2)


def checked_text(text: object, what: str = "A word") -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be a string, not {quoted(repr(text))}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"The text holds half of a character (a lone surrogate) at index {error.start}.") from None
    return text
