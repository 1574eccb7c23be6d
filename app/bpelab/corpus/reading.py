"""Decides whether a corpus is a table of counts, a list or running text, and reads it."""

import re
from collections import Counter
from typing import Literal, NamedTuple

import regex

from bpelab._errors import InputError, quoted
from bpelab._wording import Worded
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Corpus
from bpelab.corpus.decoding import decode_text, tidy_text
from bpelab.corpus.lines import read_lines
from bpelab.corpus.literals import read_literal

CorpusFormat = Literal["auto", "counts", "text"]

# Spelled-out words are joined and typed markers removed, unless the space or the marker is escaped.
VERBATIM_ESCAPES = {" ": r"\u0020", "_": r"\u005f", "</w>": r"</\u0077>", "▁": r"\u2581"}
_SAMPLE_LENGTH = 4000
_NOT_IN_A_LIST = regex.compile(r"[^\p{L}\p{M}\p{N}\s,，、]|[^\s,，、][^\S\n]++[^\s,，、]")
_LIST_WORD = re.compile(r"[^\s,，、]+")
_TOKENIZER_FILE = re.compile(r'\s*+\{(?=.{0,400}?"added_tokens"\s*:\s*\[)|#version: 0\.\d\b', re.DOTALL)


class Reading(NamedTuple):
    """A corpus that was read, with notices about whatever was not taken as typed."""

    corpus: Corpus
    notices: tuple[str, ...]


def read_corpus(
    source: bytes | str, options: Options, format: CorpusFormat = "auto", encoding: str | None = None
) -> Reading:
    """Reads a file's bytes or typed text. Input that cannot be used raises InputError."""
    text, notices = decode_text(source, encoding) if isinstance(source, bytes) else (_typed_text(source), ())
    if not text or text.isspace():
        raise InputError("The corpus is empty. Give some text, or rows such as “low 5”.")
    if isinstance(source, bytes) and text.startswith("{\\rtf"):
        raise InputError("This is a rich text (RTF) file. Copy its text and paste it, or save it as plain text (.txt).")
    if format == "auto" and _TOKENIZER_FILE.match(text):
        raise InputError(
            Worded(
                "This is a tokenizer, not a corpus. Open it from the Encode view, or give it to bpelab encode.",
                on_page="This is a tokenizer, not a corpus. Open it from the Encode view.",
            )
        )
    if format == "counts" or (format == "auto" and re.search(r"\d", text[:_SAMPLE_LENGTH])):
        del source
        table = (literal := read_literal(text)) or read_lines(text, is_forced=format == "counts")
        if format == "counts" or literal or table.is_convincing():
            is_verbatim = bool(literal) and any(escape in text for escape in VERBATIM_ESCAPES.values())
            counts, table_notices = table.finish(options, is_verbatim)
            return Reading(Corpus.of_counts(counts), (*notices, *table_notices))
    if format == "auto" and options.split == "whitespace" and (words := _listed_words(text)):
        return Reading(Corpus.of_counts(Counter(words).items(), "list"), notices)
    return Reading(Corpus("text", text=text), notices)


def _typed_text(source: str) -> str:
    text = tidy_text(source)
    try:
        text.isascii() or text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise InputError(
            f"On line {line}, {quoted(text[error.start])} is half of a character (a lone surrogate). "
            "Retype or remove it."
        ) from None
    return text


def _listed_words(text: str) -> list[str]:
    if _NOT_IN_A_LIST.search(text[:_SAMPLE_LENGTH]) or not re.search("[,，、]", text[:_SAMPLE_LENGTH]):
        return []
    words = [] if _NOT_IN_A_LIST.search(text) else _LIST_WORD.findall(text)
    # A long list may wrap without a comma, but commas must do most of the separating.
    commas = sum(map(text.count, ",，、"))
    return words if len(words) >= 3 and commas >= 2 and 2 * commas > len(words) else []
