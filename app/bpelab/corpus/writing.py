"""From a corpus back to text that a person can edit."""

import json

from bpelab._errors import InputError
from bpelab.bpe.options import DEFAULT_CONVENTION, convention_options
from bpelab.bpe.setup import Corpus
from bpelab.corpus.reading import read_corpus


def corpus_text(corpus: Corpus) -> str:
    """Running text as it is; a table as plain rows where those read back the same, else as JSON."""
    if corpus.read_as == "text":
        return corpus.text
    rows = "\n".join(f"{word} {count}" for word, count in corpus.counts)
    if _reads_back(rows, corpus):
        return rows
    entries = (f"  {json.dumps(word, ensure_ascii=False)}: {count}" for word, count in corpus.counts)
    return "{\n" + ",\n".join(entries) + "\n}"


def _reads_back(rows: str, corpus: Corpus) -> bool:
    try:
        reading = read_corpus(rows, convention_options(DEFAULT_CONVENTION), "counts")
    except InputError:
        return False
    return reading.corpus.counts == corpus.counts
