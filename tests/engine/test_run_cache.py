import weakref

import pytest

from bpelab._errors import InputError
from bpelab._limits import MB, Limits
from bpelab.bpe.options import convention_options
from bpelab.bpe.setup import Corpus
from bpelab.engine.preparing import Order, packed, prepare
from bpelab.server.run_cache import RunCache
from tests.engine.viewer import Viewer


def prepared(word, repeats=1):
    order = Order(packed(Corpus("text", text=f"{word} " * repeats)), convention_options("textbook"), 2)
    return prepare(order, Limits())[0]


def large(word):
    run = prepared(word, 100_000)
    assert MB / 3 < run.memory() < MB / 2
    return run


def test_identical_setups_share_a_run_but_not_a_position(viewer, services):
    other = Viewer(services)
    for each in (viewer, other):
        each.use("hug 3\npug 2")
    assert other.session.shown.prepared is viewer.session.shown.prepared
    other.play("next")
    viewer.wait(100)
    assert (viewer.place, other.place) == ((0, "idle"), (1, "count"))


def test_the_last_few_runs_outlive_their_sessions():
    cache = RunCache(100)
    runs = [weakref.ref(cache.admit(prepared(f"word{number}"))) for number in range(40)]
    assert runs[0]() is None
    assert cache.find(runs[-1]().order) is runs[-1]()


def test_runs_that_no_one_shows_make_room_oldest_first():
    cache = RunCache(1)
    orders = [cache.admit(large(word)).order for word in ("one", "two", "six")]
    assert [cache.find(order) is not None for order in orders] == [False, True, True]


def test_runs_on_screen_are_kept_and_the_newcomer_is_refused():
    cache = RunCache(1)
    shown = [cache.admit(large(word)) for word in ("one", "two")]
    with pytest.raises(InputError, match="memory limit of 1 MB"):
        cache.admit(large("six"))
    assert cache.admit(large("one")) is shown[0]
    shown.pop()
    assert cache.find(cache.admit(large("six")).order)


def test_a_closed_session_lets_go_of_its_run(make_services):
    services = make_services(runs_mb=1)
    first, second = Viewer(services), Viewer(services)
    first.use("one " * 150_000, "text")
    assert "memory limit" in second.attempt("text", b"two " * 150_000, format="text")
    first.session.close()
    second.use("two " * 150_000, "text")
    assert second.summary.words == 1
