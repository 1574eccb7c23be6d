import pytest

from bpelab.bpe.options import convention_options
from tests import oracle
from tests.books import book
from tests.engine.viewer import HeldRunner

PROBLEM = {"seed": 1, "level": 2}


@pytest.mark.parametrize("task", [0, 1, 2, 9])
def test_the_solution_comes_only_with_the_last_hint(viewer, task):
    frames = [viewer.ask("practice", problem=PROBLEM, task=task, hint=hint).value for hint in range(4)]
    assert [frame.solution is None for frame in frames] == [True, True, True, False]
    assert frames[0].hint == []
    assert viewer.ask("practice", problem=PROBLEM, task=task, attempt=frames[3].solution).value.is_right


@pytest.mark.parametrize("task", [0, 1])
def test_a_task_does_not_carry_the_merge_to_come(viewer, task):
    frame = viewer.ask("practice", task=task).value
    assert frame.rules == []
    assert max(frame.styles) < 11, "Only the base symbols are known yet."


@pytest.mark.parametrize("task", [0, 1, 2, 9, 99])
@pytest.mark.parametrize("attempt", [[], [[]], [[999, 999]], [[0, 0, 0]] * 9])
def test_an_attempt_that_makes_no_sense_is_only_wrong(viewer, task, attempt):
    frame = viewer.ask("practice", problem=PROBLEM, task=task, attempt=attempt).value
    assert frame.is_right is False
    assert frame.feedback


def test_a_book_is_checked_by_the_runner_and_not_worked_by_hand(viewer):
    viewer.use(book())
    assert "too large to work by hand" in viewer.ask("practice").message

    viewer.host.runner = runner = HeldRunner()
    options = convention_options("textbook")
    merges = oracle.train(oracle.count_words(book(), options), options, 12).spelled_merges()
    viewer.post("check", repr([*merges, merges[3]]).encode())
    assert not viewer.outcome()
    runner.release()
    viewer.until(viewer.outcome)
    verdict = viewer.outcome().value
    assert (verdict.first_wrong, verdict.feedback[0].mistake) == (13, "stale-count")


def test_an_exercise_is_named_by_its_words_and_options(viewer):
    def name(text, merges=3, **options):
        viewer.use(text, **options)
        viewer.send("merges", merges=merges)
        return viewer.ask("practice").value.exercise

    first = name("kin 2\nink 1")
    assert name("kin: 2\n\nink: 1 ") == name("kin kin ink") == name("kin 2\nink 1", 2) == first
    assert len({first, name("kin 3\nink 1"), name("kin 2\nink 1", marker="start")}) == 3


def test_typed_words_lead_to_the_link_that_the_first_release_gave_them(viewer):
    viewer.use("kin: 5\nink: 2\ninks: 5")
    viewer.send("merges", merges=3)
    assert viewer.ask("practice").value.plain_link == (
        "v=1&words=eNqrVipKTUyJTyxWslJKzi_NKylW0oExrKKjlbIz85R0TGN1opUy87KVdIygrGKQYGwtAIOCE8k"
        "&split=whitespace&unit=char&marker=end&marker-text=_&ties=first&min-count=1&lowercase=0&merges=3"
    )
