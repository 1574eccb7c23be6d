"""The document, its format version, and the checks on one that comes back from a link or a saved file."""

from typing import NamedTuple

from bpelab._errors import InputError, message_of
from bpelab._limits import MB, Limits
from bpelab._wording import Worded, on_page
from bpelab.bpe.options import check_options
from bpelab.bpe.setup import Setup, check_count
from bpelab.explain.positions import Place

VERSION = 2
# JSON's quotes and escapes must not push a corpus that was accepted past the limit when it comes back.
_JSON_GROWTH = 3


class Document(NamedTuple):
    """A setup with a position and a name: what a link or a saved file holds."""

    setup: Setup
    place: Place = Place()
    preset: str | None = None
    name: str = ""
    """The file that the corpus came from, if any."""
    was_read: bool = False
    """Whether the corpus has just been read from text, which could be read another way. It is not stored."""
    notices: tuple[str, ...] = ()
    """What the reader had to say. They are not stored."""


def version_of(document: Document) -> int:
    """The oldest format that can hold a document. Format 2 adds the text that a corpus was read from."""
    return 2 if document.setup.corpus.original else 1


def largest_stored(limits: Limits) -> int:
    return _JSON_GROWTH * limits.file_bytes


def check_stored_size(size: int, limits: Limits, what: str) -> None:
    if size > largest_stored(limits):
        raise InputError(
            f"{what} is larger than the limit of {limits.file_mb} MB, or {largest_stored(limits) // MB} MB once saved."
        )


def check_version(version: int, what: str) -> None:
    if version > VERSION:
        raise InputError(
            f"This {what} comes from a newer version of BPE Lab (format {version}; this one reads up to {VERSION}). "
            "Update BPE Lab to open it."
        )
    if version < 1:
        raise damaged(what, f"there is no format {version}")


def damaged(what: str, cause: str) -> InputError:
    wordings = (f"This {what} is damaged: {words[:200].rstrip('.')}." for words in (cause, on_page(cause)))
    return InputError(Worded(*wordings))


def check_setup(setup: Setup, limits: Limits, what: str) -> None:
    corpus = setup.corpus
    limits.check_file(corpus.size(), f"The corpus in this {what}")
    limits.check_merges(setup.max_merges)
    try:
        if corpus.counts if corpus.read_as == "text" else corpus.text:
            raise InputError("its corpus is both a table and a text")
        check_options(setup.options)
        for row in corpus.counts:
            check_count(row.word, row.count)
    except InputError as error:
        raise damaged(what, message_of(error)) from None
