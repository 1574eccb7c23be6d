from hypothesis import given
from hypothesis import strategies as st

from bpelab._errors import InputError
from bpelab._limits import MAX_COUNT
from bpelab.bpe.options import convention_options
from bpelab.corpus.reading import CorpusFormat, read_corpus

PIECES = st.sampled_from(
    [
        *"{}[]()\"'“”:=,;|\t\n\n  #-.\\x×_0５²\ud800",
        *("low", "word", "count", "5", "1,200", "1e999", "</w>", "low 5\n", "low,5\n", '"low": 5,', "('a', 2)"),
    ]
)


@given(st.binary() | st.text() | st.lists(PIECES).map("".join), st.sampled_from(["auto", "counts", "text"]))
def test_any_input_gives_a_corpus_or_a_plain_error(source: bytes | str, format: CorpusFormat) -> None:
    try:
        corpus, notices = read_corpus(source, convention_options("textbook"), format)
    except InputError:
        return
    assert bool(corpus.text) != bool(corpus.counts)
    assert all(word.encode() and 1 <= count <= MAX_COUNT for word, count in corpus.counts)
    assert all(notice.isprintable() for notice in notices)
