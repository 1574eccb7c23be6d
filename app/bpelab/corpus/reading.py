"""Decides whether a corpus is a table of counts, a list or running text, and reads it."""

import json
import re
from typing import Literal, NamedTuple

from bpelab._errors import InputError
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Corpus
from bpelab.corpus.decoding import decode_text, tidy_text

Format = Literal["auto", "counts", "text"]


class Reading(NamedTuple):
    corpus: Corpus
    notices: tuple[str, ...]


def read_corpus(source: bytes | str, options: Options, format: Format = "auto") -> Reading:
    text, notices = decode_text(source) if isinstance(source, bytes) else (tidy_text(source), ())
    if not text or text.isspace():
        raise InputError("The corpus is empty. Type or paste some words.")
    if format != "text":
        if text.startswith('{"') or text.startswith("{\n"):
            return Reading(Corpus("counts", tuple(json.loads(text).items())), notices)
        rows = [re.fullmatch(r"(\S+?)[\s,:]+(\d+)", line) for line in text.strip().split("\n")]
        if all(rows):
            return Reading(Corpus("counts", tuple((row[1], int(row[2])) for row in rows if row)), notices)
    return Reading(Corpus("text", text=text), notices)
