import pickle

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from bpelab._limits import MAX_COUNT
from bpelab.bpe.options import CONVENTIONS, convention_options
from bpelab.bpe.setup import Corpus, Original
from bpelab.corpus.reading import read_corpus
from bpelab.corpus.writing import corpus_text, with_original

PIECES = st.sampled_from([*"ab1 _,:#\"'\\{(\n", "</w>", "word", "count", "total"])
WORDS = st.text(min_size=1) | st.lists(PIECES, min_size=1, max_size=5).map("".join)


def test_text_is_unchanged() -> None:
    assert corpus_text(Corpus("text", text=" low 5\n")) == " low 5\n"


def test_plain_words_become_rows() -> None:
    assert corpus_text(Corpus.of_counts([("low", 5), ("lower", 2)])) == "low 5\nlower 2"


def test_words_with_spaces_become_json() -> None:
    assert corpus_text(Corpus.of_counts([(" né", 2), ("set", 1)])) == '{\n  " né": 2,\n  "set": 1\n}'


@pytest.mark.parametrize(
    ("data", "is_kept"),
    [("low$ 5\nnew$ 2", True), ("▁low 5\n▁new 2", True), ("low_ 5\nnew_ 2", True), ("low 5\nnew 2", False)],
)
def test_a_files_text_is_kept_if_a_marker_could_change_its_reading(data: str, is_kept: bool) -> None:
    options = convention_options("textbook")
    corpus = with_original(read_corpus(data, options).corpus, data.encode(), options, "auto", is_typed=False)
    assert bool(corpus.original) == is_kept


@given(st.dictionaries(WORDS, st.integers(1, MAX_COUNT), min_size=1), st.sampled_from(list(CONVENTIONS)))
@example({"▁low": 5}, "sentencepiece")
@example({"a b": 1}, "textbook")
@example({"low_": 5}, "textbook")
@example({"low": 1, "new": 1, "total": 2}, "textbook")
def test_a_table_reads_back(counts: dict[str, int], convention: str) -> None:
    corpus = Corpus.of_counts(counts.items())
    assert read_corpus(corpus_text(corpus), convention_options(convention), "counts").corpus == corpus


@pytest.mark.parametrize("corpus", [Corpus("text", text="low"), Corpus.of_counts([("né", 5), ("né", 2)], "list")])
def test_a_corpus_comes_back_from_a_worker_as_it_was(corpus: Corpus) -> None:
    corpus = replace(corpus, original=Original("typed", "counts"))
    returned = pickle.loads(pickle.dumps(corpus))
    assert (returned, msgspec.json.encode(returned)) == (corpus, msgspec.json.encode(corpus))
