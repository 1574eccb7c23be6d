"""The one way from a corpus to a run, for the command line, the Python API and the page."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bpelab._limits import LOCAL_LIMITS, Limits
from bpelab.bpe.history import Run
from bpelab.bpe.options import Options
from bpelab.bpe.setup import DEFAULT_MERGES, Setup
from bpelab.bpe.tokenizer import Tokenizer, tokenizer_of
from bpelab.bpe.train import Report, train
from bpelab.corpus.presets import find_preset
from bpelab.corpus.reading import CorpusFormat, read_corpus
from bpelab.formats.document import Document
from bpelab.formats.links import pack, write_link
from bpelab.formats.saved import looks_saved, read_saved

_BYTES_PER_ROW = 120


@dataclass(frozen=True, eq=False)
class LoadedRun:
    """A document with its finished training."""

    document: Document
    run: Run
    # Only `for_page` fills in the rest.
    packed: bytes = b""
    """The corpus as links and the browser's storage hold it."""
    corpus_size: int = 0
    identity: str = ""
    """Equal for equal runs, however they were opened."""

    @property
    def tokenizer(self) -> Tokenizer:
        return tokenizer_of(self.run)

    def for_page(self, packed: bytes = b"") -> "LoadedRun":
        corpus = self.document.setup.corpus
        packed = packed or pack(corpus)
        identity = write_link(self.document._replace(name=""), packed)
        return replace(self, packed=packed, corpus_size=corpus.size(), identity=identity)

    def memory(self) -> int:
        """An estimate in bytes."""
        corpus = self.document.setup.corpus
        return self.run.memory() + len(self.packed) + corpus.text.__sizeof__() + _BYTES_PER_ROW * len(corpus.counts)


def preset_document(name: str, max_merges: int = DEFAULT_MERGES) -> Document:
    preset = find_preset(name)
    return Document(Setup(preset.corpus, preset.options, max_merges), preset=name)


def read_document(
    data: bytes, options: Options, format: CorpusFormat, max_merges: int, limits: Limits, encoding: str | None = None
) -> Document:
    """Reads typed text, a corpus file or a saved file. A saved file brings its own options and merges."""
    if looks_saved(data):
        return read_saved(data, limits)
    limits.check_file(len(data))
    corpus, notices = read_corpus(data, options, format, encoding)
    return Document(Setup(corpus, options, max_merges), was_read=True, notices=notices)


def load(
    document: Document,
    limits: Limits = LOCAL_LIMITS,
    report: Report = lambda stage, done, total: None,
    *,
    vocab_size: int | None = None,
    spelled_choices: Mapping[int, tuple[str, str]] | None = None,
) -> LoadedRun:
    """Trains. The result's setup has the number of merges and the choices that training settled on."""
    run = train(document.setup, limits, report, vocab_size=vocab_size, spelled_choices=spelled_choices)
    setup = Setup(document.setup.corpus, run.options, run.max_merges, run.choices)
    return LoadedRun(document._replace(setup=setup), run)
