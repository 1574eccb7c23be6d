import pytest

import bpelab
from bpelab import InputError
from bpelab.bpe.options import convention_options
from bpelab.bpe.setup import Choice, Corpus, Setup
from bpelab.bpe.train import train
from tests.bpe.runs import CLASSIC, run_of


def classic(*choices, merges=10):
    return Setup(Corpus.of_counts(CLASSIC.items()), convention_options("textbook"), merges, choices)


L_O, N_E, LO_W = Choice(1, 4, 6), Choice(2, 5, 2), Choice(3, 11, 10)


def test_a_spelled_choice_is_stored_by_ids():
    assert run_of(CLASSIC, choose={1: ("l", "o"), 2: ("n", "e"), 3: ("lo", "w")}).choices == (L_O, N_E, LO_W)


def test_choosing_the_winner_is_no_choice():
    assert run_of(CLASSIC, choose={1: ("e", "s")}).choices == ()


def test_fewer_merges_keep_the_choices_that_still_fit():
    assert classic(L_O, N_E, LO_W).with_max_merges(2).choices == (L_O, N_E)
    assert train(classic(L_O, N_E, LO_W), vocab_size=13).choices == (L_O, N_E)


def test_a_new_choice_drops_the_later_stored_ones():
    assert train(classic(L_O, N_E, LO_W), spelled_choices={2: ("i", "d")}).choices == (L_O, Choice(2, 3, 1))


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize("space", [" ", "Ġ", "␣"])
def test_spellings_of_a_space(unit, space):
    run = run_of("to to a", 1, convention="hf-course", unit=unit, choose={1: (space, "a")})
    assert run.vocabulary.raw(run.token(1)) == b" a"


def test_bytes_are_spelled_in_the_printable_alphabet_or_as_text():
    result = bpelab.train({"ab": 9, "éx": 1}, 2, convention="minbpe", choose={1: ("Ã", "©"), 2: ("é", "x")})
    assert result.merges == [("Ã", "©"), ("Ã©", "x")]


@pytest.mark.parametrize(
    ("counts", "marked"),
    [
        pytest.param({"a_b": 3, "a": 2}, False, id="the winner"),
        pytest.param({"xy": 9, "a_b": 3, "a": 2}, True, id="else the marker"),
    ],
)
def test_a_spelling_that_fits_two_pairs(counts, marked):
    run = run_of(counts, 1, choose={1: ("a", "_")})
    assert run.vocabulary.marked[run.token(1)] == marked


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        ({1: ("qz", "y")}, "“qz” “y” cannot be chosen at step 1"),
        ({1: ("_", "l")}, "in no word"),
        ({2: ("e", "s")}, "at step 2"),
        ({0: ("e", "s")}, "no step 0"),
        ({11: ("e", "s")}, "no step 11.*10 merges"),
    ],
)
def test_a_choice_that_cannot_be_made(choose, message):
    with pytest.raises(InputError, match=message):
        run_of(CLASSIC, choose=choose)


@pytest.mark.parametrize("choice", [Choice(1, 0, 0), Choice(1, 11, 10), Choice(1, -1, 4), Choice(1, 10**20, 0)])
def test_stored_ids_that_name_no_pair(choice):
    with pytest.raises(InputError, match=f"#{choice.left} #{choice.right} cannot be chosen"):
        train(classic(choice))
