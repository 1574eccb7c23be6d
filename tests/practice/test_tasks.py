"""What each task says to a wrong attempt."""

import pytest

from bpelab.bpe.options import convention_options
from bpelab.bpe.setup import Corpus, Setup
from bpelab.bpe.train import train
from bpelab.explain.sentences import plain_sentence
from bpelab.practice.problems import Problem
from bpelab.practice.tasks import task_at

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def task_on(counts, index, unseen=""):
    setup = Setup(Corpus.of_counts(counts.items()), convention_options("alphabetical"), 2)
    return task_at(Problem(train(setup), unseen), index)


def told(task, attempt):
    marked = task.mark(attempt)
    assert not marked.is_right
    ((mistake, sentence),) = marked.findings
    return mistake, plain_sentence(sentence, task.run.vocabulary)


@pytest.mark.parametrize(
    ("counts", "index", "pair", "given", "mistake", "sentence"),
    [
        (CLASSIC, 0, "es", 2, "unweighted", "newest occurs 6 times, so it adds 6 to [e][s], not 1."),
        ({"ababab": 1, "cab": 2}, 0, "ab", 4, "unweighted", "cab occurs 2 times"),
        (CLASSIC, 3, "we", 8, "stale-count", "had 8 in an earlier round"),
        ({"aba": 3, "aab": 2}, 0, "aa", 5, "crossed-words", "never spans two words"),
        ({"aaa": 5}, 0, "aa", 5, None, "overlaps too"),
    ],
)
def test_a_wrong_count(counts, index, pair, given, mistake, sentence):
    task = task_on(counts, index)
    row = ["".join(map(task.run.vocabulary.spell, tokens)) for tokens, _ in task.table()].index(pair)
    named, said = told(task, [(row, given)])
    assert named == mistake
    assert sentence in said


@pytest.mark.parametrize(
    ("gaps", "sentence"), [([[1]], "overlap"), ([[0, 1]], "overlap"), ([[0, 2]], "one pair only"), ([], "still holds")]
)
def test_a_wrong_merge_in_the_words(gaps, sentence):
    assert sentence in told(task_on({"aaab": 1}, 2), gaps)[1]


@pytest.mark.parametrize(
    ("gaps", "mistake", "sentence"),
    [([3], "stopped-early", "a later rule"), ([0], None, "no rule closes"), ([], None, "not applied yet")],
)
def test_a_wrong_encoding(gaps, mistake, sentence):
    named, said = told(task_on(CLASSIC, 6, "lowest"), [gaps])
    assert named == mistake
    assert sentence in said


def test_the_winning_tokens_joined_across_two_words_are_not_the_pair():
    task = task_on({"aba": 5, "bab": 1, "ab": 3}, 1)
    assert task.mark([task.winner]).is_right
    assert told(task, [(*task.winner, 1)])[0] == "crossed-words"


@pytest.mark.parametrize(
    ("second", "before", "after"), [(1, "low", "lower"), (2, "lower", "newest"), (3, "newest", "widest")]
)
def test_a_gap_between_words_names_those_two_words(second, before, after):
    task = task_on(CLASSIC, 1)
    said = told(task, [(task.words[second - 1][-1], task.words[second][0], second)])[1]
    assert f"ends {before} and" in said
    assert f"starts {after}, but" in said
