import random
import unicodedata

import pytest

from bpelab.protocol.frames import Between
from tests import oracle

PIECES = [
    "to",
    "be,",
    "or",
    "(not)",
    "it's",
    "1234567",
    "a,b;c.d",
    "café",
    "中文",
    "🙂🙃",
    "<s>",
    "x<s>y",
    "_",
    "long" * 40,
]
SYMBOLS = [("char", "none"), ("char", "end"), ("char", "fused"), ("char", "start"), ("byte", "none")]


def sample(pieces, length=160):
    chance = random.Random(3)
    return "".join(chance.choice(pieces) + chance.choice([" ", " ", "", "\n", "  ", " \t\n"]) for _ in range(length))


def pages(viewer):
    """As the Later button turns them."""
    found = [viewer.look(words="passage")]
    while found[-1].end < found[-1].length:
        found.append(viewer.look(words="passage", passage=found[-1].end))
        assert found[-1].end > found[-2].end
    return found


def read(viewer, text):
    """All the pages put together, with the oracle's spelling of each token."""
    options = viewer.summary.options
    result = oracle.train(oracle.count_words(text, options), options)
    viewer.send("seek", step=10)
    turned = pages(viewer)
    assert len(turned) > 1
    pieces = [piece for page in turned for piece in page.pieces]
    # The words as training sees them: unlike encoding, it leaves the blanks between words out even at byte level.
    words = [
        word for piece, special in oracle.cut(text, options) if not special for word in oracle.split(piece, options)
    ]
    assert [token for p in pieces if not isinstance(p, Between) for token in p.ids] == [
        token for word in words for token in oracle.encode_word(result, word)
    ]
    parts = [part for p in pieces for part in ([p.text] if isinstance(p, Between) else map(result.spell, p.ids))]
    joined = b"".join(part if isinstance(part, bytes) else part.encode() for part in parts).decode()
    return joined.replace(options.marker_text, "")


@pytest.mark.parametrize("special", [[], ["<s>"], ["<s>", "or to"]], ids=str)
@pytest.mark.parametrize(("unit", "marker"), SYMBOLS)
@pytest.mark.parametrize("split", ["whitespace", "gpt2", "gpt4", "none"])
def test_all_pages_together_give_the_text_back(viewer, split, unit, marker, special):
    text = sample(PIECES) + "or to"
    marker_text = "" if marker == "none" else "¶¶"
    viewer.use(text, "text", split=split, unit=unit, marker=marker, marker_text=marker_text, special=special)
    assert read(viewer, text) == text


@pytest.mark.parametrize("split", ["whitespace", "gpt2", "none"])
def test_pages_show_the_text_as_it_was_normalized(viewer, split):
    text = sample(["The", "CAFE\u0301", "the\u0301", "Then"], 300)
    viewer.use(text, "text", split=split, marker="none", lowercase=True)
    assert read(viewer, text) == unicodedata.normalize("NFC", text.lower())


@pytest.mark.parametrize("offset", [7, 1000, 2996, 3000, 10**9])
def test_a_passage_asked_for_anywhere_starts_with_a_whole_word(viewer, offset):
    viewer.use("abcde " * 500, "text")
    pieces = viewer.look(words="passage", passage=offset).pieces
    words = {"".join(viewer.spelled(piece.ids)) for piece in pieces if not isinstance(piece, Between)}
    assert words == {"abcde_"}


def test_a_hebrew_passage_runs_from_right_to_left(viewer):
    viewer.use("ספר ספרים", "text")
    assert viewer.look(words="passage").rtl


def test_a_table_has_no_passage_and_shows_its_rows(viewer):
    assert len(viewer.look(words="passage").rows) == 4
