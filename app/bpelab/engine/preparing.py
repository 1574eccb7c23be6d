"""From what the user asked for to a run. It is pure, so it happens in place or in a worker process alike."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bpelab._limits import Limits
from bpelab.bpe.history import Run
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Choice, Corpus, Setup
from bpelab.bpe.tokenizer import Tokenizer, tokenizer_of
from bpelab.bpe.train import Report, train
from bpelab.corpus.reading import CorpusFormat, read_corpus
from bpelab.formats.links import pack

_SMALL_CORPUS = 8000
_FEW_MERGES = 500
_BYTES_PER_ROW = 150


class Unread(NamedTuple):
    data: bytes
    format: CorpusFormat


class Packed(NamedTuple):
    """A corpus with the compressed form that links and the browser's storage hold."""

    corpus: Corpus
    data: bytes
    digest: bytes


def packed(corpus: Corpus, data: bytes = b"") -> Packed:
    data = data or pack(corpus)
    return Packed(corpus, data, hashlib.sha256(data).digest())


class Order(NamedTuple):
    source: Packed | Unread
    options: Options
    max_merges: int
    choices: tuple[Choice, ...] = ()

    @property
    def key(self) -> tuple[object, ...] | None:
        """Equal for orders that give the same run. Unknown until the corpus is read."""
        return (self.source.digest, *self[1:]) if isinstance(self.source, Packed) else None

    @property
    def is_small(self) -> bool:
        """Whether it takes only milliseconds."""
        source = self.source
        if len(source.data) > _SMALL_CORPUS:
            return False
        size = source.corpus.size() if isinstance(source, Packed) else len(source.data)
        return size <= _SMALL_CORPUS and min(size, self.max_merges) <= _FEW_MERGES


@dataclass(frozen=True, eq=False)
class Prepared:
    source: Packed
    run: Run

    @property
    def order(self) -> Order:
        return Order(self.source, self.run.options, self.run.max_merges, self.run.choices)

    @property
    def setup(self) -> Setup:
        return Setup(self.source.corpus, self.run.options, self.run.max_merges, self.run.choices)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return tokenizer_of(self.run)

    def memory(self) -> int:
        corpus = self.source.corpus
        text = corpus.text.__sizeof__() + _BYTES_PER_ROW * len(corpus.counts)
        return self.run.memory() + len(self.source.data) + text


Result = tuple[Prepared, tuple[str, ...]]
"""With the notices from reading."""


def prepare(order: Order, limits: Limits, report: Report = lambda stage, done, total: None) -> Result:
    source = order.source
    notices: tuple[str, ...] = ()
    if isinstance(source, Unread):
        report("reading", 0, 1)
        corpus, notices = read_corpus(source.data, order.options, source.format)
    else:
        corpus = source.corpus
    run = train(Setup(corpus, order.options, order.max_merges, order.choices), limits, report)
    return Prepared(source if isinstance(source, Packed) else packed(corpus), run), notices
