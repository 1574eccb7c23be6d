"""Finds the tokenizer that a person names on their own machine: a file, a model's folder or a model."""

from pathlib import Path

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.corpus.presets import presets
from bpelab.formats.document import Document
from bpelab.formats.files import is_file, read_file
from bpelab.formats.saved import looks_saved, read_saved
from bpelab.formats.tokenizers.hub import DownloadReport, load_model, may_be_model
from bpelab.formats.tokenizers.reading import read_tokenizer


def find_tokenizer(name: str, report: DownloadReport = lambda done, total: None) -> Tokenizer | Document:
    in_folder = (str(Path(name) / file) for file in ("tokenizer.json", "merges.txt"))
    path = next(filter(is_file, (name, *in_folder)), None)
    if path is None:
        if name in presets():
            raise InputError(f"{quoted(name)} is a corpus. Train on it first: bpelab train {name} --save FILE")
        if may_be_model(name):
            return load_model(name, LOCAL_LIMITS, report)
        raise InputError(f"There is no file {quoted(name, 200)}.")
    data = read_file(path, "The tokenizer file")
    if looks_saved(data):
        return read_saved(data, LOCAL_LIMITS)
    vocab = str(Path(path).with_name("vocab.json"))
    has_vocab = Path(path).name == "merges.txt" and is_file(vocab)
    return read_tokenizer(data, Path(path).name, read_file(vocab, "vocab.json") if has_vocab else b"")
