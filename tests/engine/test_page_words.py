"""What the page is told: messages in its own words, the words that it finds, and the names of its downloads."""

import pytest

from bpelab.bpe.options import convention_options, resolve_options
from bpelab.bpe.setup import Corpus, Setup
from bpelab.bpe.train import train
from bpelab.engine.wire import encode
from bpelab.formats.file_names import without_ending
from bpelab.frames.word_search import bare_lengths, found_positions


def test_messages_name_the_pages_controls(viewer):
    viewer.use("low 5\nlower 2\nnewest 6\nwidest 3")
    assert (
        viewer.summary.description == "Textbook (split at white space, characters, marker _ at the end, ties first met)"
    )
    assert "Use tokenizer.json instead" in viewer.ask("export", format="tiktoken").message
    refusal = viewer.ask("options", changes={"unit": "byte", "marker": "end"}).message
    assert refusal.endswith("Set Marker to None, or Unit to Characters.")
    verdict = dict(encode(viewer.ask("check", data=b"t _")))["answer"]
    assert "Here the rule is “First met”" in verdict
    assert "“ties largest (Z to A)” in place of “ties first met”" in verdict


def found(words, search, **options):
    setup = Setup(Corpus.of_counts((word, 1) for word in words), resolve_options(TEXTBOOK, **options), 0)
    run = train(setup)
    positions = found_positions(run, search)
    indexes = run.layout.words_at(positions)
    return run, indexes, (positions - run.layout.starts[indexes]).tolist()


TEXTBOOK = convention_options("textbook")
WORDS = ["Straße", " Привет", "ΟΔΟΣ", "cafe\u0301", "CAFÉS", "İstanbul", "ışık", "한국", "мой", "a.b", "भाषा"]


@pytest.mark.parametrize("options", [{}, {"unit": "byte"}, {"lowercase": True}, {"marker": "start"}])
def test_a_word_is_found_in_any_case_and_form(options):
    expected = {
        "STRASSE": [0],
        " пРИВЕТ\xa0": [1],
        "οδος": [2],
        "café": [3, 4],
        "CAFE\u0301": [3, 4],
        "istanbul": [5],
        "İST": [5],
        "IŞIK": [6],
        "\u1112\u1161\u11ab": [7],
        "하": [],
        "мои": [],
        ".": [9],
        "भ": [10],
        " ": list(range(len(WORDS))),
    }
    assert {search: sorted(set(found(WORDS, search, **options)[1].tolist())) for search in expected} == expected


@pytest.mark.parametrize(
    ("options", "at"), [({}, 3), ({"unit": "byte"}, 7), ({"marker": "start", "marker_text": "<w>"}, 4)]
)
def test_a_match_is_placed_past_letters_that_folding_lengthens(options, at):
    assert found(["é", "ßé한Яz"], "я", **options)[2] == [at]


def test_a_leading_space_does_not_keep_a_word_from_being_the_exact_match():
    run, words, _ = found(["cats", " cat", "cat"], "cat", unit="byte")
    cats, spaced, bare = bare_lengths(run, words)
    assert spaced == bare < cats


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("week 3.1 notes.csv", "week 3.1 notes"),
        ("week 3.1 notes.bpelab.json", "week 3.1 notes"),
        ("week 3.1.bpelab (2).json", "week 3.1"),
        ("llama-3.2.tokenizer.json", "llama-3.2"),
        ("tokenizer.json", "tokenizer"),
        ("v1.5.tiktoken", "v1.5"),
        ("notes/Dr. No.TXT", "Dr. No"),
        ("week 3.1", "week 3.1"),
    ],
)
def test_only_the_real_ending_is_dropped(name, stem):
    assert without_ending(name) == stem


def test_downloads_keep_the_dots_in_a_name(viewer):
    viewer.send("text", b"low 5", name="week 3.1 notes.csv")
    assert viewer.ask("export", format="csv").name == "week 3.1 notes.csv"
    assert viewer.ask("save").name == "week 3.1 notes.bpelab.json"
    assert viewer.ask("export-tokenizer", format="tokenizer-json").name == "week 3.1 notes.tokenizer.json"
