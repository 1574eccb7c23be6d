import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpelab.explain.glyphs import cells, owners, plain, plain_token, reads_right_to_left, text_glyph, token_glyph
from tests.bpe.runs import run_of


@pytest.mark.parametrize(
    ("raw", "glyph", "shown"),
    [
        (b"low", [("text", "low")], "low"),
        (b" a\t\n", [("blank", "␣"), ("text", "a"), ("blank", "⇥↵")], "␣a⇥↵"),
        ("\xa0".encode(), [("blank", "NBSP")], "⟨NBSP⟩"),
        (b"\x1b[m", [("blank", "U+001B"), ("text", "[m")], "⟨U+001B⟩[m"),
        ("\u202e".encode(), [("blank", "U+202E")], "⟨U+202E⟩"),
        ("\ufffd".encode(), [("blank", "U+FFFD")], "⟨U+FFFD⟩"),
        ("\u0301".encode(), [("text", "◌\u0301")], "◌\u0301"),
        ("👩\u200d🚀".encode(), [("text", "👩\u200d🚀")], "👩\u200d🚀"),
        ("👩\u200d".encode(), [("text", "👩"), ("blank", "ZWJ")], "👩⟨ZWJ⟩"),
        ("a🙂".encode()[:3], [("text", "a"), ("hex", "F0 9F")], r"a\xF0\x9F"),
        ("éa".encode()[1:], [("hex", "A9"), ("text", "a")], r"\xA9a"),
    ],
)
def test_what_cannot_be_seen_is_named(raw, glyph, shown):
    assert (text_glyph(raw), plain(glyph)) == (glyph, shown)


@given(st.binary(min_size=1) | st.text(min_size=1).map(str.encode), st.integers(0, 3))
def test_any_bytes_are_visible_and_never_a_replacement_character(raw, cut):
    shown = plain(text_glyph(raw[cut:] or raw))
    assert shown.strip()
    assert not set(shown) & {"\ufffd", " ", *map(chr, range(32))}
    assert shown.encode().decode() == shown


@pytest.mark.parametrize("letter", ["a", "é", "🙂"])
def test_a_long_token_shows_its_two_ends(letter):
    assert plain(text_glyph((letter * 32).encode())) == letter * 32
    for length in (31, 1000):
        assert plain(text_glyph(f"<{letter * length}>".encode())) == f"<{letter * 17}…{letter * 7}>"


@pytest.mark.parametrize(
    ("marker", "glyph", "shown"),
    [
        ("end", [("text", "a_"), ("marker", "_")], r"a\__"),
        ("fused", [("text", "a_"), ("marker", "_")], r"a\__"),
        ("start", [("marker", "_"), ("text", "a_")], r"_a\_"),
    ],
)
def test_the_marker_is_drawn_apart_from_a_typed_one(marker, glyph, shown):
    run = run_of("a_", marker=marker, marker_text="_")
    whole = run.token(run.merges)
    assert (token_glyph(run.vocabulary, whole), plain_token(run.vocabulary, whole)) == (glyph, shown)


def test_every_byte_has_its_own_glyph_even_if_it_never_occurs():
    vocabulary = run_of("é", unit="byte").vocabulary
    assert len({plain_token(vocabulary, byte) for byte in range(256)}) == 256


@pytest.mark.parametrize(
    ("start", "end", "found"), [(0, 5, ""), (0, 3, "🙂"), (2, 4, "🙂"), (4, 6, "🙂é"), (6, 7, "é")]
)
def test_a_part_of_a_character_knows_its_owner(start, end, found):
    assert owners("a🙂é".encode(), start, end) == found


def test_the_first_letter_decides_the_direction():
    assert list(map(reads_right_to_left, ["ספר", "1 كتاب a", "a ספר", "12"])) == [True, True, False, False]


def test_width_in_a_terminal():
    assert list(map(cells, ["low", "学生", "e\u0301", "🙂"])) == [3, 4, 1, 2]
