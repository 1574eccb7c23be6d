"""The incremental trainer and its history must equal a full recount at every step."""

import random
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpelab.bpe import pair_index
from bpelab.bpe.options import VALUES, convention_options, resolve_options
from bpelab.bpe.pair_table import PairTable
from bpelab.bpe.ranking import LEADERS
from bpelab.bpe.setup import Corpus, Setup
from bpelab.bpe.train import train
from tests import oracle, strategies

every_tie_rule = pytest.mark.parametrize("ties", VALUES["ties"])


def assert_matches_oracle(setup):
    counts = dict(setup.corpus.counts)
    choices = {choice.step: (choice.left, choice.right) for choice in setup.choices}
    expected = oracle.train(counts, setup.options, setup.max_merges, choices)
    # Every merge in NumPy, the two ways mixed, and none in NumPy.
    for many in (0, 3, 10**9):
        with patch.object(pair_index, "_MANY", many):
            run = train(setup)
        assert_same_run(run, setup, expected)
    return run


def assert_same_run(run, setup, expected):
    counts = dict(setup.corpus.counts)
    assert (run.vocabulary.rules, run.stopped, run.choices) == (expected.merges, expected.stopped, setup.choices)
    spellings = [text if isinstance(text, bytes) else text.encode() for text in expected.spellings]
    assert list(map(run.vocabulary.raw, range(len(run.vocabulary.sizes)))) == spellings
    assert run.words() == list(counts)
    for index, step in enumerate(expected.steps):
        assert_same_words(run, index, step)
        assert_same_pairs(run, index, expected)
        assert run.vocabulary.size_at(index) == expected.vocab_size(index)
        if step.merge:
            assert_same_merge(run, index + 1, step, counts.values())


def assert_same_words(run, index, step):
    assert run.all_word_tokens(index) == step.words
    assert [run.word_tokens(word, index) for word in range(run.word_total)] == step.words
    assert run.totals[index] == step.total


def assert_same_pairs(run, index, expected):
    pairs = expected.steps[index].pairs
    before = dict(expected.steps[index - 1].pairs) if index else {}
    assert run.leaders(index) == [(pair, count, before.get(pair, count) - count) for pair, count in pairs[:LEADERS]]
    assert run.distinct_pairs[index] == len(pairs)
    assert [row[:2] for row in PairTable(run, index).rows()] == pairs


def assert_same_merge(run, merge, step, frequencies):
    assert run.count(merge) == dict(step.pairs)[step.merge]
    times = [list(pairwise(word)).count(step.merge) for word in step.words]
    rows = [(word, n, n * frequency) for word, (n, frequency) in enumerate(zip(times, frequencies, strict=True)) if n]
    found = zip(*(column.tolist() for column in run.contributions(merge)), strict=True)
    assert list(found) == sorted(rows, key=lambda row: -row[2])


def setup_of(counts, merges, **changes):
    return Setup(Corpus.of_counts(counts.items()), resolve_options(convention_options("textbook"), **changes), merges)


@every_tie_rule
@pytest.mark.parametrize(("unit", "marker"), [*(("char", marker) for marker in VALUES["marker"]), ("byte", "none")])
@given(data=st.data())
def test_small_corpora(ties, unit, marker, data):
    assert_matches_oracle(data.draw(strategies.setups(ties=ties, unit=unit, marker=marker)))


@every_tie_rule
def test_more_pairs_than_the_ranking_holds_with_counts_far_apart(ties):
    generator = random.Random(1)
    words = ("".join(generator.choices("abcdef_", k=generator.randint(1, 9))) for _ in range(60))
    counts = {word: 1 + 600 // rank**2 for rank, word in enumerate(words, 1)}
    assert assert_matches_oracle(setup_of(counts, 1000, ties=ties)).stopped == "no-pairs"


@every_tie_rule
def test_ties_between_long_tokens_that_differ_only_at_the_end(ties):
    # Tie keys hold only a token's first bytes. These words tie on tokens that are longer than that.
    counts = {"a" * length + ending + "z": 1 for length in (47, 48, 64) for ending in "cbd"}
    counts |= {word[:-1]: 5 for word in counts}
    assert assert_matches_oracle(setup_of(counts, 1000, ties=ties, marker="none")).stopped == "no-pairs"


@pytest.mark.parametrize("letters", [1, 15, 16, 17, 255, 256, 257])
def test_alphabets_on_either_side_of_an_integer_types_range(letters):
    alphabet = "".join(chr(0x4E00 + letter) for letter in range(letters))
    assert_matches_oracle(setup_of({alphabet: 1, alphabet[-1] * 7 + alphabet[0]: 2}, 3, marker="none"))


def test_counts_past_64_bits_stay_exact():
    # A table cannot hold such counts, but its repeated rows and long words multiply up to them.
    run = assert_matches_oracle(setup_of({"aaaab": 2**62 + 1, "aab": 2**62, "ba": 3}, 10))
    assert run.count(1) == 2**64 + 3


@given(strategies.setups())
def test_the_pair_table_pages_and_ranks_under_any_rule(setup):
    run = train(setup)
    choices = {choice.step: (choice.left, choice.right) for choice in setup.choices}
    counts, index = dict(setup.corpus.counts), run.merges // 2
    expected = oracle.train(counts, setup.options, setup.max_merges, choices)
    step, table = expected.steps[index], PairTable(run, index)

    assert len(table) == len(step.pairs)
    assert [row[:2] for offset in range(0, len(table) + 3, 3) for row in table.rows(offset, 3)] == step.pairs
    assert [(pair, table.count(pair)) for pair, _ in step.pairs] == step.pairs
    assert table.count((999, 0)) == 0
    for rule in VALUES["ties"]:
        ranked = oracle.rank(oracle.count_pairs(step.words, counts.values()), rule, expected.spellings)
        assert table.best(rule) == [pair for pair, count in ranked if count == ranked[0][1]]


@given(strategies.setups())
def test_words_are_found_by_their_spelling(setup):
    run = train(setup)
    for index, (word, count) in enumerate(setup.corpus.counts):
        assert (run.find_word(word), run.word(index), run.word_count(index)) == (index, word, count)
    assert run.find_word("q") is None
