"""From a corpus back to text that a person can edit."""

import json

from bpelab._errors import InputError
from bpelab.bpe.options import DEFAULT_CONVENTION, convention_options
from bpelab.bpe.setup import Corpus
from bpelab.corpus.literals import VERBATIM_ESCAPES
from bpelab.corpus.reading import read_corpus
from bpelab.corpus.tally import tidied_words

# Reading changes words most under an end marker, so rows that read back the same under it do under any options.
_OPTIONS = convention_options(DEFAULT_CONVENTION)


def corpus_text(corpus: Corpus) -> str:
    """Running text as it is; a table as plain rows where those read back the same, else as JSON."""
    if corpus.read_as == "text":
        return corpus.text
    rows = "\n".join(f"{word} {count}" for word, count in corpus.counts)
    if _reads_back(rows, corpus):
        return rows
    words = [word for word, _ in corpus.counts]
    keys = [json.dumps(word, ensure_ascii=False) for word in words]
    if tidied_words(words, _OPTIONS)[0] != words:
        for plain, escaped in VERBATIM_ESCAPES.items():
            keys = [key.replace(plain, escaped) for key in keys]
    entries = (f"  {key}: {count}" for key, (_, count) in zip(keys, corpus.counts, strict=True))
    return "{\n" + ",\n".join(entries) + "\n}"


def _reads_back(rows: str, corpus: Corpus) -> bool:
    try:
        reading = read_corpus(rows, _OPTIONS, "counts")
    except InputError:
        return False
    return reading.corpus.counts == corpus.counts
