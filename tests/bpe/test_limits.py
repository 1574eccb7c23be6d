import pytest

from bpelab import InputError
from bpelab._limits import Limits
from bpelab.bpe.options import convention_options
from bpelab.bpe.setup import Corpus, Setup
from bpelab.bpe.train import train

TEXTBOOK = convention_options("textbook")
LOW = Corpus.of_counts([("low", 5)])


@pytest.mark.parametrize(
    ("corpus", "convention", "symbols"),
    [
        (Corpus.of_counts([("low", 1000), ("né", 1)]), "textbook", 7),
        (Corpus.of_counts([("low", 1000), ("né", 1)]), "subword-nmt", 5),
        (Corpus.of_counts([("low", 1000), ("né", 1)]), "minbpe", 6),
        (Corpus("text", text="low né " * 1000), "alphabetical", 5),
    ],
)
def test_the_symbol_limit_counts_the_base_symbols_of_distinct_words(corpus, convention, symbols):
    setup = Setup(corpus, convention_options(convention), 1)
    assert train(setup, Limits(symbols=symbols)).merges == 1
    with pytest.raises(InputError, match=f"limit of {symbols - 1} base symbols"):
        train(setup, Limits(symbols=symbols - 1))


def test_the_merge_limit():
    assert train(Setup(LOW, TEXTBOOK, 100_000)).stopped == "no-pairs"
    for merges in (-1, 100_001):
        with pytest.raises(InputError, match="from 0 to the limit of 100,000"):
            train(Setup(LOW, TEXTBOOK, merges))


def test_a_vocabulary_size_lies_between_the_base_and_the_merge_limit():
    setup, limits = Setup(LOW, TEXTBOOK), Limits(merges=10)
    assert train(setup, limits, vocab_size=4).merges == 0
    assert train(setup, limits, vocab_size=14).max_merges == 10
    with pytest.raises(InputError, match="starts at 4"):
        train(setup, limits, vocab_size=3)
    with pytest.raises(InputError, match="limit of 10"):
        train(setup, limits, vocab_size=15)


def test_progress_is_reported_by_stage():
    text = " ".join(f"w{number}" for number in range(500))
    reports = []
    train(Setup(Corpus("text", text=text), TEXTBOOK, 450), report=lambda *report: reports.append(report))
    assert reports == [("counting", len(text), len(text)), ("merging", 200, 450), ("merging", 400, 450)]
