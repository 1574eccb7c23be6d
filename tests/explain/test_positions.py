import pytest

from bpelab.explain.positions import Place, back_target, done_position, place_at, position_of, step_target

TWO_MERGES = [
    Place(0, "idle"),
    *(Place(merge, phase) for merge in (1, 2) for phase in ("count", "best", "merge", "add")),
    Place(2, "done"),
]


def test_positions_number_the_places_in_order():
    assert [place_at(position, 2) for position in range(done_position(2) + 1)] == TWO_MERGES
    assert [position_of(place, 2) for place in TWO_MERGES] == list(range(10))


def test_past_the_end_is_done():
    assert place_at(99, 2) == Place(2, "done")
    assert position_of(Place(3, "count"), 2) == position_of(Place(0, "done"), 2) == 9


def test_step_zero_is_idle_in_any_phase_of_a_merge():
    assert position_of(Place(0, "add"), 2) == 0


@pytest.mark.parametrize(
    ("view", "steps"),
    [
        ("words_step", [0, 0, 0, 1, 1, 1, 1, 2, 2, 2]),
        ("rules_step", [0, 0, 0, 0, 1, 1, 1, 1, 2, 2]),
        ("pairs_step", [0, 0, 0, 0, 0, 1, 1, 1, 1, 2]),
    ],
)
def test_each_view_changes_at_its_own_phase(view, steps):
    assert [getattr(place, view) for place in TWO_MERGES] == steps


def test_step_plays_to_the_end_of_a_merge():
    assert [step_target(position, 2) for position in range(10)] == [4, 4, 4, 4, 8, 8, 8, 8, 9, 9]


def test_back_undoes_one_merge_or_the_one_under_way():
    assert [back_target(position, 2) for position in range(10)] == [0, 0, 0, 0, 0, 4, 4, 4, 4, 4]


def test_a_run_with_no_merge_goes_from_idle_to_done():
    assert (step_target(0, 0), place_at(1, 0), back_target(1, 0)) == (1, Place(0, "done"), 0)
