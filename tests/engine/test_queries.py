import msgspec
import pytest

from bpelab.bpe.options import VALUES
from tests import oracle
from tests.books import book


@pytest.mark.parametrize("ties", VALUES["ties"])
def test_the_pages_of_pairs_hold_every_pair_in_order(viewer, ties):
    viewer.use(book(300), "text", ties=ties)
    options = viewer.summary.options
    expected = oracle.train(oracle.count_words(book(300), options), options, 4).steps[3].pairs
    assert len(expected) > 120
    viewer.go(4, "best")
    rows = []
    while len(rows) < (page := viewer.ask("pairs", offset=len(rows)).value).total:
        assert {token for row in page.rows for token in row.pair} == page.styles.keys()
        rows += page.rows[len(rows) - page.offset :]
    assert [(row.pair, int(row.count)) for row in rows] == expected
    assert rows[: len(viewer.frame.pairs)] == viewer.frame.pairs


@pytest.mark.parametrize("merge", [1, 4, 7])
def test_each_tie_rule_names_its_pick(viewer, merge):
    counts = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
    result = oracle.train(counts, viewer.summary.options)
    pairs = oracle.count_pairs(result.steps[merge - 1].words, counts.values())
    viewer.go(merge, "best")
    picks = viewer.ask("ties").value.picks
    assert picks == {rule: oracle.rank(pairs, rule, result.spellings)[0][0] for rule in VALUES["ties"]}
    assert len(set(picks.values())) > 1


def test_with_no_pair_left_the_answers_are_empty(viewer):
    viewer.use("ab 1")
    viewer.go(2, "done")
    assert viewer.ask("ties").value.picks == {}
    assert viewer.ask("pairs", offset=99).value.rows == []


def test_the_examples_follow_the_options(viewer):
    viewer.send("options", changes={"marker_text": "</w>"})
    assert b"</w>" in msgspec.json.encode(viewer.ask("examples").value["marker"])


@pytest.mark.parametrize("kind", ["pairs", "ties", "examples", "save"])
def test_a_query_gets_one_answer_and_no_frame(viewer, kind):
    before = len(viewer.heard)
    answer = viewer.ask(kind)
    assert viewer.heard[before:] == [answer]
