"""From a corpus back to text that a person can edit."""

import json

from msgspec.structs import replace

from bpelab._errors import InputError
from bpelab.bpe.options import DEFAULT_CONVENTION, Options, convention_options
from bpelab.bpe.setup import Corpus, Original
from bpelab.corpus.decoding import decode_text
from bpelab.corpus.reading import VERBATIM_ESCAPES, CorpusFormat, read_corpus
from bpelab.corpus.table import tidied_words

# Between them, these two remove every marker that a named convention does.
_MARKED = (convention_options(DEFAULT_CONVENTION), convention_options("sentencepiece"))
_LARGEST_ORIGINAL = 1 << 20


def with_original(corpus: Corpus, data: bytes, options: Options, format: CorpusFormat, is_typed: bool) -> Corpus:
    """The corpus with the text that it was read from under `options`.

    A file's text is kept only if other options read it differently, as its other columns have no place in a link.
    """
    if len(data) > _LARGEST_ORIGINAL:
        return corpus
    text, _ = decode_text(data, "UTF-8" if is_typed else None)
    if not is_typed and not _depends_on_options(corpus, text, options, format):
        return corpus
    return replace(corpus, original=Original("" if corpus.read_as == "text" else text, format))


def _depends_on_options(corpus: Corpus, text: str, options: Options, format: CorpusFormat) -> bool:
    """Reading asks the options whether they split at whitespace, and which marker they add."""
    bare = replace(
        options, marker="none", marker_text="", split="none" if options.split == "whitespace" else "whitespace"
    )
    if read_corpus(text, bare, format).corpus != corpus:
        return True
    # A sign that all words start or end with may yet be named as the marker. A shared letter is taken for chance.
    edges = ({word[edge] for word, _ in corpus.counts} for edge in (0, -1))
    return any(len(signs) == 1 and not signs.pop().isalnum() for signs in edges)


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
    if any(tidied_words(words, options)[0] != words for options in _MARKED):
        for plain, escaped in VERBATIM_ESCAPES.items():
            keys = [key.replace(plain, escaped) for key in keys]
    entries = (f"  {key}: {count}" for key, (_, count) in zip(keys, corpus.counts, strict=True))
    return "{\n" + ",\n".join(entries) + "\n}"


def _reads_back(rows: str, corpus: Corpus) -> bool:
    try:
        return all(read_corpus(rows, options, "counts").corpus.counts == corpus.counts for options in _MARKED)
    except InputError:
        return False
