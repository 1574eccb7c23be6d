import pytest

from bpelab.bpe.options import CONVENTIONS, VALUES, convention_options, resolve_options
from bpelab.explain.glyphs import plain
from bpelab.explain.options import MEANINGS, describe, examples


def options(**changes):
    return resolve_options(convention_options("textbook"), **changes)


def shown(option, value):
    return " ".join(map(plain, examples(options(**{option: value}))[option].result))


def test_every_value_has_a_meaning():
    assert {option: tuple(meanings) for option, meanings in MEANINGS.items()} == VALUES


@pytest.mark.parametrize(
    ("option", "results"),
    [
        ("unit", {"char": "c a f é", "byte": r"c a f \xC3 \xA9"}),
        ("marker", {"none": "l o w", "end": "l o w _", "fused": "l o w</w>", "start": "▁ l o w"}),
        ("ties", {"first": "m e", "smallest": "a t", "largest": "u p"}),
        ("min_count", {1: "to top tops", 2: "to top top s"}),
        ("lowercase", {False: "The the", True: "the"}),
        ("special", {(): "one<|endoftext|>two", ("<s>",): "one two"}),
    ],
)
def test_an_example_shows_what_the_value_does(option, results):
    assert {value: shown(option, value) for value in results} == results


def test_the_split_example_tells_all_splits_apart():
    assert len({shown("split", split) for split in VALUES["split"]}) == len(VALUES["split"])


def test_specials_cannot_swallow_their_whole_example():
    assert shown("special", ("one", "two")) == "two"


def test_a_description_names_the_convention_and_every_option():
    assert describe(CONVENTIONS["cs336"].options) == (
        "CS336 (split gpt2, bytes, no marker, ties largest, special <|endoftext|>)"
    )
    assert describe(options(min_count=2, lowercase=True)) == (
        "Custom (split whitespace, characters, end marker _, ties first, minimum count 2, lower-cased)"
    )
