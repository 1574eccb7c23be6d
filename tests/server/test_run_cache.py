import weakref

import pytest

from bpelab._errors import InputError, code_of
from bpelab._limits import MB
from bpelab.bpe.options import convention_options
from bpelab.bpe.setup import Corpus, Setup
from bpelab.formats.document import Document
from bpelab.formats.loading import load
from bpelab.server.run_cache import RunCache


def admit(cache, word, repeats=100_000, was_slow=True):
    setup = Setup(Corpus("text", text=f"{word} " * repeats), convention_options("textbook"), 2)
    loaded = load(Document(setup)).for_page()
    assert repeats == 1 or MB / 3 < loaded.memory() < MB / 2
    cache.admit(word, loaded, was_slow)
    return loaded


def test_the_last_few_slow_runs_outlive_their_sessions():
    cache = RunCache(100)
    runs = [weakref.ref(admit(cache, f"word{number}", 1)) for number in range(40)]
    quick = weakref.ref(admit(cache, "quick", 1, was_slow=False))
    assert (runs[0](), quick()) == (None, None)
    assert cache.find("word39") is cache.find(runs[-1]().identity) is runs[-1]()


def test_runs_that_no_one_shows_make_room_oldest_first():
    cache, words = RunCache(1), ("one", "two", "six")
    for word in words:
        admit(cache, word)
    assert [cache.find(word) is not None for word in words] == [False, True, True]


def test_runs_on_screen_are_kept_and_the_newcomer_is_told_to_try_later():
    cache = RunCache(1)
    shown = [admit(cache, word) for word in ("one", "two")]
    with pytest.raises(InputError, match="memory limit of 1 MB") as refusal:
        admit(cache, "six")
    assert (code_of(refusal.value), cache.find("one")) == ("busy", shown[0])
    shown.pop()
    assert admit(cache, "six") is cache.find("six")
