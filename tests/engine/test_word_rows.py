import pytest

from tests import oracle

# Too many words to fit the panel whole.
FILLER = {f"{a}{b}": 1 for a in "uvwxyz" for b in "uvwxyz"}


def use_counts(viewer, counts, **options):
    rows = "\n".join(f"{word} {count}" for word, count in (counts | FILLER).items())
    viewer.use(rows, "counts", **{"marker": "none"} | options)


def texts(viewer):
    return ["".join(viewer.spelled(row.tokens.ids)) for row in viewer.frame.words.rows]


def test_a_small_corpus_is_shown_whole_whatever_the_view(viewer):
    viewer.go(1, "best")
    viewer.look(span=4, rows=1, search="low")
    assert texts(viewer) == ["low_", "lower_", "newest_", "widest_"]
    assert [row.adds for row in viewer.frame.words.rows] == ["", "", "6", "3"]


def test_a_long_word_takes_several_rows_and_names_its_neighbours(viewer):
    use_counts(viewer, {"abcdefghij": 7})
    first, second, third = viewer.look(words="all", span=4, rows=3).rows
    assert texts(viewer) == ["abcd", "efgh", "ij"]
    assert [first.count, second.count, third.count] == ["7", "", ""]
    assert second.beside == (first.tokens.ids[-1], third.tokens.ids[0])
    assert (first.beside[0], third.beside[1]) == (-1, -1)


@pytest.mark.parametrize("marker", ["none", "end", "fused", "start"])
def test_scrolling_through_all_rows_meets_each_token_once(viewer, marker):
    counts = {"abracadabra" * 4: 5, "a" * 37: 9, "é中🙂" * 3: 2}
    use_counts(viewer, counts, marker=marker)
    result = oracle.train(counts | FILLER, viewer.summary.options)
    for step in (0, 3, 10):
        viewer.send("seek", step=step)
        rows = []
        while len(rows) < (window := viewer.look(words="all", span=4, rows=7, scrolled=("all", len(rows)))).total:
            assert len(window.rows) == 7
            rows += window.rows[len(rows) - window.offset :]
        words = []
        for row in rows:
            if row.count:
                words.append([])
            words[-1] += row.tokens.ids
        assert words == result.steps[step].words


def test_touched_words_come_by_what_they_add_and_do_not_give_the_winner_away(viewer):
    use_counts(viewer, {"cab": 3, "dog": 4, "abab": 5, "tab": 6})
    assert viewer.go(1, "count").words.listing == "all"
    window = viewer.go(1, "best").words
    assert (texts(viewer), window.words) == (["abab", "tab", "cab"], 3)
    assert [row.adds for row in window.rows] == ["10", "6", "3"]
    assert viewer.go(2, "count").words.listing == window.listing
    assert viewer.look(words="all").words == 4 + len(FILLER)


def test_only_the_touched_rows_of_a_long_word_are_listed(viewer):
    use_counts(viewer, {"cdefghijabklmnop": 2, "ab": 9})
    viewer.go(1, "best")
    viewer.look(span=4)
    assert texts(viewer) == ["ab", "abkl"]


def test_a_scroll_position_applies_only_to_its_own_list(viewer):
    use_counts(viewer, {})
    assert viewer.look(rows=5, scrolled=("all", 9)).offset == 9
    assert viewer.look(rows=5, scrolled=("all", 10**9)).offset == len(FILLER) - 5
    assert viewer.look(rows=5, scrolled=("all", 3), search="u").offset == 0


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("the", ["the", "other", "Then"]),
        ("e\u0301", ["café"]),
        ("a.", ["a.b"]),
        ("nowhere", []),
    ],
)
def test_search_puts_the_exact_match_first_and_then_the_frequent(viewer, search, found):
    use_counts(viewer, {"Then": 2, "other": 8, "the": 1, "café": 1, "a.b": 1})
    assert viewer.look(search=search, span=8).words == len(found)
    assert texts(viewer) == found


def test_search_finds_the_row_inside_a_long_word(viewer):
    use_counts(viewer, {"é" * 40 + "endé": 1})
    viewer.look(search="end", span=8)
    assert texts(viewer) == ["endé"]


def test_a_part_of_a_character_names_its_owner(viewer):
    viewer.use("a🙂 2", unit="byte")
    tokens = viewer.frame.words.rows[0].tokens
    assert viewer.spelled(tokens.ids) == ["a", "F0", "9F", "99", "82"]
    assert tokens.owners == dict.fromkeys(tokens.at[1:], "🙂")
    assert viewer.send("seek", step=4).words.rows[0].tokens.owners == {}


@pytest.mark.parametrize("options", [{"unit": "byte"}, {"marker": "start", "marker_text": "w"}])
def test_arabic_and_hebrew_rows_run_from_right_to_left(viewer, options):
    viewer.use("كتاب 5\nספר 4\nकिताब 3\nbook 2", **options)
    assert [row.rtl for row in viewer.frame.words.rows] == [True, True, False, False]
