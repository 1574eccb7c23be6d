"""The ready-made corpora. Each is a JSON file in corpora/, and links refer to it by that file's name."""

from functools import cache
from typing import Any, Literal

import msgspec

from bpelab._assets import asset_folder
from bpelab._errors import InputError, quoted
from bpelab.bpe.options import Options, convention_options, resolve_options
from bpelab.bpe.setup import Corpus

DEFAULT_PRESET = "classic"


class Preset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A ready-made corpus, with its convention and what the menu says about it."""

    title: str
    group: str
    order: int
    teaches: str
    source: str
    convention: str
    format: Literal["counts", "text"]
    counts: dict[str, int] = {}
    text: str = ""
    sample: str = ""
    """Words that the corpus lacks, for the Encode view."""
    overrides: dict[str, Any] = {}

    @property
    def corpus(self) -> Corpus:
        return Corpus("text", text=self.text) if self.format == "text" else Corpus.of_counts(self.counts.items())

    @property
    def options(self) -> Options:
        return resolve_options(convention_options(self.convention), **self.overrides)


@cache
def presets() -> dict[str, Preset]:
    files = asset_folder("corpora").glob("*.json")
    found = {file.stem: msgspec.json.decode(file.read_bytes(), type=Preset) for file in files}
    return dict(sorted(found.items(), key=lambda item: (item[1].order, item[0])))


def find_preset(name: str) -> Preset:
    if name not in presets():
        raise InputError(f"There is no preset {quoted(name)}. The presets are: {', '.join(presets())}.")
    return presets()[name]
