import math
import re

import pytest
from hypothesis import given

from bpelab.bpe.train import train
from bpelab.explain.narration import narrate
from bpelab.explain.positions import Place, done_position, place_at
from bpelab.explain.sentences import plain_sentence, render, token_ids
from tests import strategies
from tests.bpe.runs import CLASSIC, run_of


def said(corpus, merge, phase, **options):
    run = run_of(corpus, merge, **options)
    return plain_sentence(narrate(run, Place(min(merge, run.merges), phase)), run.vocabulary)


@pytest.mark.parametrize(
    ("merge", "phase", "sentence"),
    [
        (
            0,
            "idle",
            "Split each word into characters and mark its end with [_]: "
            "frequency × length gives 5×4 (low) + 2×6 (lower) + 6×7 (newest) + 3×7 (widest) = 95 tokens.",
        ),
        (
            1,
            "count",
            "Count the neighbours inside each word, weighted by its frequency: "
            "newest adds 6 to each of its 6 pairs, and in all there are 14 different pairs.",
        ),
        (
            1,
            "best",
            "[e][s] occurs 6 (newest) + 3 (widest) = 9 times. "
            "It ties with [s][t] and [t][_] and wins because it comes first in the corpus.",
        ),
        (1, "merge", "[e][s] becomes [es] wherever it occurs, which saves one token each time: 95 − 9 = 86 tokens."),
        (
            1,
            "add",
            "[es] joins the vocabulary by rule 1, which makes 11 + 1 = 12 entries; compression is now 95 ÷ 86 = 1.10x.",
        ),
        (
            2,
            "count",
            "Count again: [e][s] is gone, [es][t] is new with 9 and [w][e] fell from 8 to 2, "
            "so there are 14 different pairs.",
        ),
        (10, "done", "Training stopped at the maximum of 10 merges: 95 tokens became 28 (3.39x)."),
    ],
)
def test_each_phase_of_the_classic_example(merge, phase, sentence):
    assert said(CLASSIC, merge, phase) == sentence


@pytest.mark.parametrize(
    ("corpus", "options", "words"),
    [
        ({"né": 2}, {"unit": "byte"}, "its UTF-8 bytes: frequency × length gives 2×3 (né) = 6 tokens"),
        ({"no": 2}, {"marker": "fused"}, "with </w> fused to the last one: frequency × length gives 2×2 (no) = 4"),
        ({"no": 2}, {"marker": "start"}, "mark its start with [▁]"),
        (dict.fromkeys("abcdef", 1000), {}, "the 6 distinct words hold 12,000 tokens"),
    ],
)
def test_the_start(corpus, options, words):
    assert words in said(corpus, 0, "idle", **options)


@pytest.mark.parametrize(
    ("corpus", "sentence"),
    [
        ({"ab": 1}, "[a][b] occurs 1 time (ab), and it is the only pair."),
        ({"abab": 3}, "[a][b] occurs 2 × 3 (abab) = 6 times, ahead of [b][a] with 3."),
        (
            {"abc": 1, "abd": 4, "abe": 2, "abf": 6, "abg": 5},
            "[a][b] occurs 4 (abd) + 6 (abf) + 5 (abg) + 3 (2 more words) = 18 times, ahead of [b][f] with 6.",
        ),
    ],
)
def test_a_count_is_worked_out(corpus, sentence):
    assert said(corpus, 1, "best", marker="none") == sentence


@pytest.mark.parametrize(
    ("corpus", "merge", "ties", "reason"),
    [
        ("me at", 1, "first", "it comes first in the corpus"),
        ("me at", 1, "smallest", "[a] sorts before [m]"),
        ("at am", 1, "smallest", "[m] sorts before [t]"),
        ("at me", 1, "largest", "[m] sorts after [a]"),
        ("me at", 1, "lowest-id", "its ids (0, 3) are lower than (2, 1)"),
        ("me at", 1, "shortest", "its token is as short (2) and sorts first"),
        ("at ate up", 2, "shortest", "it makes the shortest token, 2 long against 3"),
    ],
)
def test_each_tie_rule_gives_its_reason(corpus, merge, ties, reason):
    assert said(corpus, merge, "best", ties=ties, marker="none").endswith(f" and wins because {reason}.")


@pytest.mark.parametrize(("ties", "corpus"), [("smallest", "A_ A"), ("largest", "a_ a"), ("shortest", "A_ A")])
def test_a_tie_between_the_marker_and_its_look_alike(ties, corpus):
    sentence = said(corpus, 1, "best", ties=ties)
    assert sentence.endswith("wins because it is spelled alike and comes first in the corpus.")


@pytest.mark.parametrize(("pairs", "rest"), [(4, "1 more"), (12, "9 more"), (13, "at least 9 more")])
def test_a_long_tie_is_not_undercounted(pairs, rest):
    sentence = said("abcdefghijklmn"[: pairs + 1], 1, "best", marker="none")
    assert f"It ties with [b][c], [c][d] and {rest} and wins" in sentence


def test_a_choice_names_what_it_passed_over():
    tied, lower = (said(CLASSIC, 1, "best", choose={1: pair}) for pair in (("s", "t"), ("l", "o")))
    assert tied.endswith("= 9 times. It is a choice among the top counts: the tie rule picks [e][s].")
    assert lower.endswith("= 7 times. It is a choice, and not a top count: [e][s] has 9.")


def test_an_overlap_saves_fewer_tokens_than_its_count():
    assert said("aaa", 1, "merge", marker="none").endswith("so a count of 2 saves only 1: 3 − 1 = 2 tokens.")


@pytest.mark.parametrize(
    ("corpus", "min_count", "reason"),
    [
        ("a b", 1, "after 0 merges because no pair is left, every word being one token."),
        ("to", 1, "after 1 merge because no pair is left, every word being one token: 2 tokens became 1 (2.00x)."),
        (
            "to top",
            2,
            "after 1 merge because the best pair, [to][p], has 1, below the minimum count of 2: "
            "5 tokens became 3 (1.67x).",
        ),
    ],
)
def test_stopping_early_gives_the_reason(corpus, min_count, reason):
    assert said(corpus, 10, "done", marker="none", min_count=min_count) == f"Training stopped {reason}"


def value_of(terms):
    first, *subtracted = terms.split(" − ")
    products = ([int(factor) for factor in term.split(" × ")] for term in first.split(" + "))
    return sum(map(math.prod, products)) - sum(map(int, subtracted))


@given(strategies.setups())
def test_all_arithmetic_adds_up_and_names_only_tokens_that_exist(setup):
    run = train(setup)
    for position in range(done_position(run.merges) + 1):
        place = place_at(position, run.merges)
        sentence = narrate(run, place)
        assert all(token < run.vocabulary.base + place.words_step for token in token_ids(sentence))
        bare = re.sub(r" \((\d+ more words)?\)|,(?=\d)", "", render(sentence, lambda ids: "", word=lambda glyph: ""))
        sums = re.findall(r"(?<![\d÷] )\b(\d+(?: [+−×] \d+)+) = (\d+)", bare)
        assert [value_of(terms) for terms, _ in sums] == [int(result) for _, result in sums]
        assert sums or place.phase not in ("merge", "add")
