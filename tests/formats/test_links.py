import base64
import random
import tracemalloc
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpelab import InputError
from bpelab._limits import LOCAL_LIMITS, MB, Limits
from bpelab.bpe.options import convention_options
from bpelab.bpe.setup import Choice, Corpus, Setup
from bpelab.bpe.train import train
from bpelab.corpus.presets import find_preset
from bpelab.explain.positions import Place
from bpelab.formats.document import Document
from bpelab.formats.links import pack, read_link, storage_key, write_link, write_place
from tests.accepting import check_accepted
from tests.formats.examples import altered, stored_runs

TEXTBOOK = convention_options("textbook")
CLASSIC = find_preset("classic").corpus
OPTIONS = "split=whitespace&unit=char&marker=end&marker-text=_&ties=first&min-count=1&lowercase=0"


def link_to(stored):
    return f"#{write_link(stored, pack(stored.setup.corpus))}&{write_place(stored.place)}"


def link_holding(data):
    return f"v=1&words={base64.urlsafe_b64encode(zlib.compress(data)).decode()}&{OPTIONS}"


CUSTOM = link_to(Document(Setup(CLASSIC, TEXTBOOK, 10, (Choice(1, 4, 6),)), Place(3, "best")))


@given(stored_runs())
def test_a_link_restores_everything(stored):
    link = link_to(stored)
    assert link.isascii()
    assert read_link(link, LOCAL_LIMITS) == stored


def test_a_presets_link_is_readable():
    stored = Document(Setup(CLASSIC, TEXTBOOK), Place(3, "merge"), "classic")
    assert link_to(stored) == "#v=1&preset=classic&merges=10&step=3&phase=merge"
    assert read_link(link_to(stored), LOCAL_LIMITS) == stored


def test_a_preset_under_other_options():
    stored = Document(Setup(CLASSIC, convention_options("cs336")), Place(), "classic")
    assert read_link(link_to(stored), LOCAL_LIMITS) == stored


def test_a_typed_link_needs_only_the_preset():
    stored = read_link("v=1&preset=classic&step=2&utm_source=mail", LOCAL_LIMITS)
    assert stored == Document(Setup(CLASSIC, TEXTBOOK, 10), Place(2, "add"), "classic")


def test_a_large_corpus_stays_in_the_browser():
    corpus = Corpus("text", text=random.Random(0).randbytes(8000).hex())
    stored, packed = Document(Setup(corpus, TEXTBOOK), Place()), pack(corpus)
    link = link_to(stored)
    assert f"stored={storage_key(packed)}" in link
    assert len(link) < 200
    assert read_link(link, LOCAL_LIMITS, packed) == stored
    for kept in (b"", packed[:-1]):
        with pytest.raises(InputError, match="Ask for the saved file"):
            read_link(link, LOCAL_LIMITS, kept)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("", "“v” is missing"),
        ("v=3&anything=else", "newer version.*format 3"),
        ("v=0&preset=classic", "no format 0"),
        ("v=1", "“words” is missing"),
        ("v=1&preset=gone", "no preset “gone”"),
        ("v=1&preset=classic&ties=largest", "“split” is missing"),
        ("v=1&preset=classic&merges=-1", "merges is “-1”"),
        ("v=1&preset=classic&merges=100001", "limit of 100,000"),
        ("v=1&preset=classic&step=²", "step is “²”"),
        ("v=1&preset=classic&step=" + "9" * 5000, "step is “999"),
        ("v=1&preset=classic&phase=later", "no phase “later”"),
        ("v=1&preset=classic&choose=1.2", "not a step and two ids"),
        (CUSTOM[:60], "cut short"),
        (CUSTOM.replace("words=", "words=é"), "cut short or altered"),
        (CUSTOM.replace("ties=first", "ties=last"), "damaged.*last"),
        (CUSTOM.replace("unit=char", "unit=byte"), "damaged.*takes no marker"),
        (link_holding(b'{"read_as":"counts","counts":[["low",0]]}'), "damaged.*1 or more"),
        (link_holding(b'{"read_as":"text","counts":[["low",1]]}'), "both a table and a text"),
        (link_holding(rb'{"read_as":"text","text":"\ud800"}'), "altered"),
        (link_holding(b'{"read_as":"text","text":"\xff"}'), "altered"),
    ],
    ids=lambda value: value[:40],
)
def test_a_link_that_cannot_be_opened_says_why(link, message):
    with pytest.raises(InputError, match=message):
        read_link(link, LOCAL_LIMITS)


@pytest.mark.parametrize("megabytes", [2, 40])
def test_unpacking_stops_at_the_limit(megabytes):
    link = link_holding(b'{"read_as":"text","text":"' + b"a" * megabytes * MB + b'"}')
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit of 1 MB"):
            read_link(link, Limits(file_mb=1))
        assert tracemalloc.get_traced_memory()[1] < 20 * MB
    finally:
        tracemalloc.stop()


def test_any_link_trains_or_gives_a_plain_error():
    def read(link):
        stored = read_link(link, LOCAL_LIMITS)
        train(stored.setup)
        return stored

    def check(stored):
        assert read_link(link_to(stored), LOCAL_LIMITS) == stored

    links = altered(CUSTOM, st.text("&=%.-09a\ud800é", max_size=3)) | st.text()
    check_accepted(links, read, check, effort=8, at_least=5)
