import pytest
from hypothesis import strategies as st

from bpelab._limits import MAX_COUNT
from bpelab.bpe.options import convention_options
from bpelab.corpus.reading import read_corpus
from tests.accepting import check_accepted

PIECES = st.sampled_from(
    [
        *"{}[]()\"'“”:=,;|\t\n\n  #-.\\x×_0５²\ud800",
        *("low", "word", "count", "5", "1,200", "1e999", "</w>", "low 5\n", "low,5\n", '"low": 5,', "('a', 2)"),
    ]
)


def check_corpus(reading):
    corpus, notices = reading
    assert bool(corpus.text) != bool(corpus.counts)
    assert all(word.encode() and 1 <= count <= MAX_COUNT for word, count in corpus.counts)
    assert all(notice.isprintable() for notice in notices)


@pytest.mark.parametrize("format", ["auto", "counts", "text"])
def test_any_input_gives_a_corpus_or_a_plain_error(format):
    sources = st.binary() | st.text() | st.lists(PIECES).map("".join)
    options = convention_options("textbook")
    check_accepted(sources, lambda source: read_corpus(source, options, format), check_corpus, at_least=10)
