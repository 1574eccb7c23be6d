import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpelab import InputError
from bpelab._limits import LOCAL_LIMITS, MB, Limits
from bpelab.bpe.setup import Choice, Corpus, Setup
from bpelab.bpe.train import train
from bpelab.corpus.presets import find_preset
from bpelab.explain.positions import Place
from bpelab.formats.document import Document
from bpelab.formats.saved import looks_saved, read_saved, write_saved
from tests.accepting import check_accepted
from tests.formats.examples import altered, stored_runs

PRESET = find_preset("russian")
STORED = Document(Setup(PRESET.corpus, PRESET.options, 5, (Choice(1, 1, 6),)), Place(2, "add"), "russian")
SAVED = write_saved(STORED)


def edited(**changes):
    return json.dumps(json.loads(SAVED) | changes).encode()


@given(stored_runs())
def test_a_saved_file_restores_everything(stored):
    assert read_saved(write_saved(stored), LOCAL_LIMITS) == stored


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again(encoding):
    text = json.dumps(json.loads(SAVED), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read_saved(text.encode(encoding), LOCAL_LIMITS) == STORED


@pytest.mark.parametrize("preset", ["classic", "from-another-installation"])
def test_the_files_own_corpus_counts_and_not_its_presets_name(preset):
    assert read_saved(edited(preset=preset), LOCAL_LIMITS) == STORED._replace(preset=None)


@pytest.mark.parametrize("data", [b"", b'{"low": 5}', b'the key "bpelab_format" is in saved files'])
def test_a_corpus_is_not_taken_for_a_saved_file(data):
    assert not looks_saved(data)
    with pytest.raises(InputError, match="not a file that BPE Lab saved"):
        read_saved(data, LOCAL_LIMITS)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b'{"bpelab_format": 3, "corpus": 7}', "newer version.*format 3", id="newer"),
        pytest.param(SAVED[:-20], "damaged.*truncated", id="cut short"),
        pytest.param(b'{"bpelab_format": 1}', "damaged.*missing", id="no fields"),
        pytest.param(b'{"bpelab_format": 1, "x": ' + b"[" * 100_000, "damaged", id="nested"),
        pytest.param(edited(step=-1), "damaged.*step", id="step"),
        pytest.param(edited(max_merges=100_001), "limit of 100,000", id="merges"),
        pytest.param(edited(corpus={"read_as": "counts", "counts": [["a", 10**12 + 1]]}), r"10\^12", id="count"),
        pytest.param(edited(corpus={"read_as": "text", "text": "\ud800"}), "damaged", id="surrogate"),
        pytest.param(SAVED.replace(b'"char"', b'"byte"'), "damaged.*takes no marker", id="options"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(data, message):
    with pytest.raises(InputError, match=message):
        read_saved(data, LOCAL_LIMITS)


def test_the_limit_applies_to_the_corpus_and_not_to_its_escapes():
    def saved(size):
        return write_saved(Document(Setup(Corpus("text", text="\n" * size), PRESET.options), Place()))

    assert len(read_saved(saved(MB), Limits(file_mb=1)).setup.corpus.text) == MB
    for size in (MB + 1, 2 * MB):
        with pytest.raises(InputError, match="limit of 1 MB"):
            read_saved(saved(size), Limits(file_mb=1))


def test_any_file_trains_or_gives_a_plain_error():
    def read(data):
        stored = read_saved(data, LOCAL_LIMITS)
        train(stored.setup)
        return stored

    def check(stored):
        assert read_saved(write_saved(stored), LOCAL_LIMITS) == stored

    files = altered(SAVED, st.binary(max_size=2) | st.sampled_from([b"-", b"9", b'"', b"\\", b"null", b"9" * 30]))
    check_accepted(files, read, check, effort=8, at_least=10)
