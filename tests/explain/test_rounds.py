import string

import pytest

from bpelab.explain.rounds import pair_role, round_counts
from tests.bpe.runs import CLASSIC, run_of


@pytest.mark.parametrize(
    ("pair", "roles"),
    [
        (("e", "s"), ["best", "tie", "tie", "", ""]),
        (("s", "t"), ["tie", "chosen", "tie", "", ""]),
        (("l", "o"), ["top", "top", "top", "", "chosen"]),
    ],
)
def test_each_pairs_role(pair, roles):
    run = run_of(CLASSIC, 1, choose={1: pair})
    assert [pair_role(run, 1, row) for row in round_counts(run, 1)] == roles + [""] * 9


def test_a_large_round_shows_its_best_pairs_and_the_choice():
    run = run_of(string.ascii_letters, 1, choose={1: ("Y", "Z")})
    assert [pair_role(run, 1, row) for row in round_counts(run, 1)] == ["tie"] * 12 + ["chosen"]
