"""From a corpus back to text that a person can edit."""

import json

from msgspec.structs import replace

from bpelab._errors import InputError
from bpelab.bpe.options import DEFAULT_CONVENTION, Options, convention_options
from bpelab.bpe.setup import Corpus, Original
from bpelab.corpus.decoding import decode_text
from bpelab.corpus.literals import VERBATIM_ESCAPES
from bpelab.corpus.reading import CorpusFormat, read_corpus
from bpelab.corpus.tally import tidied_words

# Reading changes words most under an end marker, so rows that read back the same under it do under any options.
_OPTIONS = convention_options(DEFAULT_CONVENTION)
_LARGEST_ORIGINAL = 1 << 20


def with_original(corpus: Corpus, data: bytes, options: Options, format: CorpusFormat, is_typed: bool) -> Corpus:
    """The corpus with the text that it was read from under `options`.

    A file's text is kept only if other options read it differently, as its other columns have no place in a link.
    """
    if len(data) > _LARGEST_ORIGINAL:
        return corpus
    text, _ = decode_text(data, "UTF-8" if is_typed else None)
    # Reading asks two things of the options: whether they add an end marker, and whether they split at whitespace.
    opposite = replace(
        options,
        marker="none" if options.marker in ("end", "fused") else "end",
        split="none" if options.split == "whitespace" else "whitespace",
    )
    if not is_typed and read_corpus(text, opposite, format).corpus == corpus:
        return corpus
    return replace(corpus, original=Original("" if corpus.read_as == "text" else text, format))


def corpus_text(corpus: Corpus) -> str:
    """What was typed, if it was kept. Else a table is plain rows where those read back the same, or JSON."""
    if corpus.original and corpus.original.text:
        return corpus.original.text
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
