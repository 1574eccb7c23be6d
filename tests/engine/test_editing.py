import pytest

from bpelab.protocol.replies import StoreCorpus
from tests.books import book
from tests.engine.viewer import Viewer


def choose(viewer, merge, rank):
    pair = viewer.go(merge, "count").pairs[rank].pair
    viewer.send("choose", merge=merge, pair=pair)
    return pair


def test_a_choice_plays_that_merge_and_can_be_undone(viewer):
    original = viewer.go(2, "best")
    pair = choose(viewer, 2, 4)
    assert (viewer.place, viewer.frame.pair, viewer.summary.choices) == ((2, "best"), pair, [2])
    assert [row.role for row in viewer.frame.pairs[:5]] == ["top", "top", "", "", "chosen"]
    viewer.settle()
    assert (viewer.place, viewer.frame.rules[-1].pair) == ((2, "add"), pair)

    viewer.send("unchoose", merge=2)
    assert (viewer.place, viewer.frame.pairs, viewer.summary.choices) == ((2, "best"), original.pairs, [])


def test_choosing_the_winner_is_no_choice(viewer):
    choose(viewer, 1, 0)
    assert viewer.summary.choices == []


def test_a_choice_keeps_earlier_ones_and_drops_later_ones(viewer):
    for merge in (1, 5, 3):
        choose(viewer, merge, 2)
    assert viewer.summary.choices == [1, 3]
    viewer.send("merges", merges=2)
    assert viewer.summary.choices == [1]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("preset", {"name": "dna"}),
        ("text", {"data": b"hug 3"}),
        ("convention", {"name": "sennrich"}),
        ("options", {"changes": {"ties": "largest"}}),
    ],
)
def test_a_new_corpus_or_convention_returns_to_idle_and_clears_the_choices(viewer, kind, fields):
    viewer.send("merges", merges=7)
    choose(viewer, 2, 3)
    viewer.play("run")
    viewer.send(kind, **fields)
    viewer.wait(100)
    assert (viewer.place, viewer.summary.choices, viewer.summary.max_merges) == ((0, "idle"), [], 7)


def test_a_preset_brings_its_convention_and_typed_words_keep_it(viewer):
    viewer.send("preset", name="hug-pug")
    viewer.use("low 5")
    assert (viewer.summary.convention, viewer.summary.preset) == ("alphabetical", None)


@pytest.mark.parametrize(("format", "read_as", "words"), [("auto", "counts", 2), ("text", "text", 4)])
def test_text_can_be_read_either_way(viewer, format, read_as, words):
    viewer.use("hug 3\npug 2", format)
    assert (viewer.summary.read_as, viewer.summary.words) == (read_as, words)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("preset", {"name": "../classic"}, "no preset"),
        ("convention", {"name": "mine"}, "no convention"),
        ("options", {"changes": {"unit": "byte", "marker": "end"}}, "takes no marker"),
        ("options", {"changes": {"min_count": 100, "colour": 1}}, "no option"),
        ("merges", {"merges": 100_001}, "limit of 100,000"),
        ("merges", {"merges": -1}, "from 0"),
        ("text", {"data": b" \n"}, "empty"),
        ("text", {"data": b"low 5\nlower 2000000000000"}, "10^12"),
        ("text", {"data": b"a " * (8 * 2**20 + 1)}, "limit of 16 MB"),
        ("text", {"data": b'{"bpelab_format": 3}'}, "newer version"),
        ("open", {"link": "v=1&words=eNqr"}, "damaged"),
        ("choose", {"merge": 1, "pair": [0, 0]}, "in no word"),
        ("choose", {"merge": 0, "pair": [2, 8]}, "count from 1"),
        ("choose", {"merge": 11, "pair": [2, 8]}, "no step 11"),
    ],
)
def test_an_error_names_its_cause_and_leaves_the_run_untouched(viewer, kind, fields, cause):
    choose(viewer, 2, 3)
    viewer.play("run")
    summary, link = viewer.summary, viewer.link
    assert cause in viewer.attempt(kind, **fields)
    assert viewer.summary is summary
    assert (viewer.link, viewer.frame.running) == (link, True)


def test_a_bad_first_link_opens_nothing():
    viewer = Viewer()
    assert "newer version" in viewer.attempt("open", link="v=9")
    assert viewer.session.opened is None


def test_a_link_and_a_saved_file_restore_everything(viewer):
    viewer.use("The the thé then", lowercase=True, marker="start")
    choose(viewer, 2, 2)
    saved = viewer.ask("save")
    assert saved.name == "words.bpelab.json"
    for kind, fields in [("open", {"link": viewer.link}), ("text", {"data": saved.data})]:
        other = Viewer()
        other.send(kind, **fields)
        assert (other.link, other.frame.words, other.frame.pairs) == (
            viewer.link,
            viewer.frame.words,
            viewer.frame.pairs,
        )


def test_a_corpus_too_large_for_a_link_is_given_to_the_browser_once(viewer):
    viewer.use(book())
    viewer.send("merges", merges=3)
    [kept] = viewer.all(StoreCorpus)
    assert f"stored={kept.key}" in viewer.link

    other = Viewer()
    assert "does not hold it" in other.attempt("open", link=viewer.link)
    other.send("open", kept.data, link=viewer.link)
    assert (other.link, other.all(StoreCorpus)) == (viewer.link, [])


@pytest.mark.parametrize("name", ["", "words.txt"])
@pytest.mark.parametrize("text", ["l o w </w> 5\nn e w </w> 2", "low_ 5\nnew_ 2", "low, new, low"])
@pytest.mark.parametrize(("first", "second"), [("sennrich", "cs336"), ("cs336", "sennrich")])
def test_a_corpus_from_a_link_is_read_under_a_new_convention_as_if_given_again(viewer, name, text, first, second):
    viewer.send("convention", name=first)
    viewer.send("text", text.encode(), name=name)
    later = Viewer()
    later.send("open", link=viewer.link)
    later.send("convention", name=second)
    viewer.send("convention", name=second)
    viewer.send("text", text.encode(), name=name)
    assert (later.summary.link, later.summary.text) == (viewer.summary.link, text)


def test_the_other_columns_of_a_file_stay_out_of_its_link(viewer):
    viewer.send("text", b"word,count,pupil\nlow,5,secret\nnew,2,secret", name="sheet.csv")
    assert viewer.summary.text == "low 5\nnew 2"


@pytest.mark.parametrize(("series", "choices", "place"), [(1, [3], (6, "best")), (2, [], (1, "add"))])
def test_only_its_own_series_gets_back_what_a_low_max_merges_cut_off(viewer, series, choices, place):
    viewer.send("open", link="v=1&preset=classic&choose=3.6.10&step=6&phase=best")
    viewer.send("merges", merges=1, series=1)
    viewer.send("merges", merges=12, series=series)
    assert (viewer.summary.choices, viewer.place) == (choices, place)
