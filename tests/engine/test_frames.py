import random

import msgspec
import pytest
from hypothesis import assume, given

from bpelab.corpus.presets import presets
from bpelab.explain.positions import Place
from bpelab.formats.document import Document
from bpelab.formats.saved import write_saved
from bpelab.protocol.frames import Frame
from tests import oracle, strategies
from tests.engine.agreement import assert_agrees
from tests.engine.viewer import Viewer


@given(strategies.setups())
def test_every_frame_of_a_run_agrees_with_the_oracle(setup):
    counts = dict(setup.corpus.counts)
    result = oracle.train(counts, setup.options, setup.max_merges, {c.step: (c.left, c.right) for c in setup.choices})
    viewer = Viewer.opened()
    idle = viewer.send("text", write_saved(Document(setup, Place())))
    assume(viewer.summary.fitted)
    frames = [idle, viewer.send("play", action="run"), *viewer.settle()]
    assert [frame.position for frame in frames] == list(range(4 * len(result.merges) + 2))
    for frame in frames:
        assert_agrees(frame, result, counts, setup.max_merges)


def test_each_metric_changes_at_its_own_phase(viewer):
    frames = [viewer.frame, viewer.send("play", action="step"), *viewer.settle()]
    assert [msgspec.structs.astuple(frame.metrics) for frame in frames] == [
        ("Idle", "0 / 10", "11", "95", "1.00x"),
        ("Count pairs", "0 / 10", "11", "95", "1.00x"),
        ("Find best pair", "0 / 10", "11", "95", "1.00x"),
        ("Merge", "0 / 10", "11", "86", "1.10x"),
        ("Add to vocabulary", "1 / 10", "12", "86", "1.10x"),
    ]
    assert viewer.spelled(viewer.frame.pair) == ["e", "s"]


def test_the_chart_marks_ties_and_what_the_last_merge_changed(viewer):
    assert [row.role for row in viewer.go(1, "best").pairs[:4]] == ["best", "tie", "tie", ""]
    rows = {"+".join(viewer.spelled(row.pair)): row for row in viewer.go(2, "count").pairs}
    assert {name for name, row in rows.items() if row.new} == {"es+t", "w+es", "d+es"}
    assert not any(row.role for row in rows.values())


@pytest.mark.parametrize("name", presets())
def test_every_preset_plays_to_its_end_with_no_replacement_character(viewer, name):
    viewer.send("preset", name=name)
    viewer.play("run")
    viewer.settle()
    assert viewer.frame.phase == "done"
    assert "\ufffd" not in msgspec.json.encode(viewer.heard).decode()


def test_counts_past_what_javascript_holds_stay_exact(viewer):
    viewer.use(f"{'ab' * 5000} {10**12 - 1}\nc 1", "counts", marker="none")
    assert viewer.frame.metrics.tokens == str(10_000 * (10**12 - 1) + 1)


def test_the_list_of_rules_follows_the_newest_or_stays_where_it_was_scrolled(viewer):
    viewer.send("seek", step=9)
    for first_rule, merges in [(None, [7, 8, 9]), (2, [3, 4, 5]), (500, [7, 8, 9])]:
        viewer.look(first_rule=first_rule, rules=3)
        assert [rule.merge for rule in viewer.frame.rules] == merges


def test_a_frame_stays_small_for_one_word_of_200_000_symbols(viewer):
    viewer.send("merges", merges=300)
    viewer.use("".join(random.Random(1).choices("acgt", k=200_000)))
    assert (viewer.summary.words, viewer.summary.merges) == (1, 300)
    for step in (0, 1, 150, 299):
        viewer.send("seek", step=step)
        viewer.play("next", "next")
        for words in ("touched", "all", "passage"):
            viewer.look(words=words, rows=48, span=32, scrolled=("all", 3000), passage=100_000)
    assert max(len(msgspec.json.encode(message)) for message in (viewer.summary, *viewer.all(Frame))) < 32_000
