"""People keep links in slides and files on disk. These must open for good: never regenerate them."""

from pathlib import Path

from bpelab import Training
from bpelab._limits import LOCAL_LIMITS
from bpelab.explain.positions import Place
from bpelab.formats.links import read_link
from bpelab.formats.loading import load
from bpelab.formats.saved import read_saved
from tests.bpe.runs import pairs

DATA = Path(__file__).parents[1] / "data" / "v1"


def test_a_link_with_custom_words_and_choices():
    stored = read_link((DATA / "link.txt").read_text(encoding="ascii").strip(), LOCAL_LIMITS)
    assert tuple(map(tuple, stored.setup.corpus.counts)) == (("Snake_case", 3), ("café", 2), ("cases", 4))
    assert stored.place == Place(3, "best")
    assert Training(load(stored)).merges == pairs("c+a e+_ ca+s f+é cas+e")


def test_a_saved_file_with_text_and_a_choice():
    stored = read_saved((DATA / "saved.json").read_bytes(), LOCAL_LIMITS)
    assert stored.setup.corpus.text == "to be, or not to be<|endoftext|>né 🙂\n"
    assert (stored.place, stored.name) == (Place(4, "done"), "hamlet.txt")
    assert Training(load(stored)).merges == pairs("t+o Ã+© b+e Ġ+be")


def test_format_2_holds_the_text_as_it_was_typed():
    folder = DATA.with_name("v2")
    linked = read_link((folder / "link.txt").read_text(encoding="utf-8").strip(), LOCAL_LIMITS)
    assert linked == read_saved((folder / "saved.json").read_bytes(), LOCAL_LIMITS)
    assert tuple(map(tuple, linked.setup.corpus.counts)) == (("low", 5), ("lower", 2))
    assert linked.setup.corpus.original.text == "l o w </w> 5\nl o w e r </w> 2"
