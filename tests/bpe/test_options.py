import pytest

from bpelab import InputError
from bpelab.bpe.options import CONVENTIONS, convention_name, convention_options, resolve_options


def resolved(convention="textbook", **overrides):
    return resolve_options(convention_options(convention), **overrides)


@pytest.mark.parametrize("name", CONVENTIONS)
def test_each_convention_is_valid_and_differs_from_the_others(name):
    assert convention_name(resolved(name)) == name


def test_an_override_changes_only_its_option():
    assert convention_name(resolved(ties="largest")) is None
    assert convention_name(resolved(marker_text="</w>", ties=None)) == "sennrich"


def test_bytes_drop_an_inherited_marker():
    options = resolved(unit="byte")
    assert (options.marker, options.marker_text) == ("none", "")


@pytest.mark.parametrize(("marker", "text"), [("none", ""), ("end", "_"), ("fused", "</w>"), ("start", "▁")])
def test_another_marker_brings_its_own_spelling(marker, text):
    assert resolved("alphabetical", marker=marker).marker_text == text
    assert resolved("sennrich", marker=marker).marker_text == ("</w>" if marker == "end" else text)


def test_a_special_string_counts_once():
    assert resolved(special=["<s>", "</s>", "<s>"]).special == ("<s>", "</s>")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"convention": "gpt5"}, "no convention “gpt5”.*textbook"),
        ({"tie": "first"}, "no option “tie”"),
        ({"ties": "random"}, "ties cannot be “random”.*lowest-id"),
        ({"unit": "byte", "marker": "end"}, "takes no marker"),
        ({"convention": "minbpe", "marker": "start"}, "takes no marker"),
        ({"marker": "none", "marker_text": "_"}, "needs a marker"),
        *(({"marker_text": text}, "1 to 16 visible") for text in ("", "a b", "\n", "\ud800", "x" * 17)),
        *(({"min_count": count}, "minimum count") for count in (0, 10**12 + 1)),
        ({"min_count": "2"}, "wrong type"),
        *(({"special": [text]}, "1 to 100 printable") for text in ("", "\t", "x" * 101)),
        ({"special": [f"<{number}>" for number in range(257)]}, "limit of 256"),
    ],
)
def test_errors_name_the_cause(overrides, message):
    with pytest.raises(InputError, match=message):
        resolved(**overrides)
