"""Saved files: a setup and a position, as JSON."""

from typing import Annotated

import msgspec

from bpelab._errors import InputError
from bpelab._limits import Limits
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Choice, Corpus, Setup
from bpelab.corpus.decoding import decode_text
from bpelab.corpus.presets import presets
from bpelab.explain.positions import Phase, Place
from bpelab.formats.document import Document, check_setup, check_stored_size, check_version, damaged, version_of

_WHAT = "saved file"
_SNIFFED = 400


class _Header(msgspec.Struct):
    bpelab_format: int


class _SavedFile(_Header):
    name: str
    preset: str | None
    options: Options
    max_merges: int
    choices: tuple[Choice, ...]
    step: Annotated[int, msgspec.Meta(ge=0)]
    phase: Phase
    corpus: Corpus


def write_saved(document: Document) -> bytes:
    setup, (step, phase), preset, name, *_ = document
    saved = _SavedFile(
        version_of(document), name, preset, setup.options, setup.max_merges, setup.choices, step, phase, setup.corpus
    )
    return msgspec.json.encode(saved) + b"\n"


def looks_saved(data: bytes) -> bool:
    """Whether a file has the format key near its start, in UTF-8 or UTF-16. Sorting the keys leaves it there."""
    head = data[:_SNIFFED].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return head.startswith(b"{") and b'"bpelab_format"' in head


def read_saved(data: bytes, limits: Limits, encoding: str | None = None) -> Document:
    check_stored_size(len(data), limits, "The corpus in this saved file")
    if not looks_saved(data):
        raise InputError("This is not a file that BPE Lab saved.")
    text, _ = decode_text(data, encoding)
    try:
        check_version(msgspec.json.decode(text, type=_Header).bpelab_format, _WHAT)
        document = msgspec.json.decode(text, type=_SavedFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(_WHAT, str(error)) from None
    setup = Setup(document.corpus, document.options, document.max_merges, document.choices)
    check_setup(setup, limits, _WHAT)
    # The file's own corpus counts. The name is kept only if this installation has that very preset.
    preset = presets().get(document.preset or "")
    name = document.preset if preset and preset.corpus == setup.corpus else None
    return Document(setup, Place(document.step, document.phase), name, document.name[:200])
