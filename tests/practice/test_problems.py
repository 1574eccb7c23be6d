import pytest

from bpelab._errors import InputError
from bpelab.bpe.options import CONVENTIONS, convention_options, resolve_options
from bpelab.practice.problems import LEVELS, ProblemRequest, generate
from tests import oracle
from tests.practice import naive

TEXTBOOK = convention_options("textbook")


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("level", LEVELS)
def test_a_problem_is_as_asked(level, tied):
    for seed, name in enumerate([*CONVENTIONS] * 2):
        problem = generate(ProblemRequest(seed, level, tied), convention_options(name))
        counts, result = naive.counts_of(problem.run), naive.worked(problem)
        assert (len(counts), len(result.merges)) == (LEVELS[level].words, LEVELS[level].merges)
        assert max(counts.values()) < 10
        assert any(step.pairs[0][1] == step.pairs[1][1] for step in result.steps[:-1]) == tied
        assert problem.unseen not in counts
        tokens = oracle.encode_word(result, problem.unseen)
        assert None not in tokens
        assert max(tokens) >= len(result.base), "No rule fits the new word."


@pytest.mark.parametrize(
    ("wanted", "counts", "unseen"),
    [
        (ProblemRequest(1, 1), {"kin": 5, "ink": 2, "inks": 5}, "sink"),
        (ProblemRequest(2, 2, True), {"owls": 7, "lower": 5, "slower": 6, "low": 9}, "slows"),
        (ProblemRequest(481516, 3), {"names": 5, "seam": 7, "meat": 6, "mean": 9, "teams": 9}, "means"),
        (ProblemRequest(3, 2, False, "unweighted"), {"arks": 8, "raps": 2, "park": 5, "spars": 1}, "sparks"),
        (ProblemRequest(4, 2, False, "crossed-words"), {"mean": 8, "teams": 4, "meat": 5, "men": 1}, "means"),
        (ProblemRequest(5, 2, False, "stale-count"), {"grin": 1, "bin": 5, "ring": 7, "rings": 2}, "bring"),
        (
            ProblemRequest(1, 3, False, "longest-match"),
            {"short": 8, "tot": 3, "otter": 5, "tots": 9, "hosts": 2},
            "shots",
        ),
    ],
)
def test_a_link_keeps_its_problem(wanted, counts, unseen):
    problem = generate(wanted, TEXTBOOK)
    assert (list(naive.counts_of(problem.run).items()), problem.unseen) == (list(counts.items()), unseen)


def test_options_that_allow_no_problem_are_refused(monkeypatch):
    monkeypatch.setattr("bpelab.practice.problems._MOST_RUNS", 20)
    with pytest.raises(InputError, match="minimum count"):
        generate(ProblemRequest(1), resolve_options(TEXTBOOK, min_count=1000))
