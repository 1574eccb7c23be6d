from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpelab._limits import LOCAL_LIMITS
from bpelab.bpe.options import VALUES, convention_options, resolve_options
from bpelab.bpe.setup import Corpus
from bpelab.bpe.words import count_words
from bpelab.text import word_counts
from tests import oracle, strategies


def words_of(corpus, **changes):
    options = resolve_options(convention_options("alphabetical"), **changes)
    read = Corpus("text", text=corpus) if isinstance(corpus, str) else Corpus.of_counts(corpus.items())
    return list(count_words(read, options, LOCAL_LIMITS).items())


@pytest.mark.parametrize("split", VALUES["split"])
@pytest.mark.parametrize("chunk", [1, 4, 1 << 20])
@given(
    before=strategies.texts,
    after=strategies.texts | st.text(),
    unit=st.sampled_from(VALUES["unit"]),
    lowercase=st.booleans(),
    special=st.sampled_from([(), ("<s>",), ("<s>", "<s>>", "a b")]),
)
def test_splitting_in_chunks_equals_one_pass_over_the_text(split, chunk, before, after, unit, lowercase, special):
    text, changes = f"{before}x{after}", {"split": split, "unit": unit, "lowercase": lowercase, "special": special}
    expected = oracle.count_words(text, resolve_options(convention_options("alphabetical"), **changes))
    with patch.multiple(word_counts, _CHUNK=chunk, _BATCH=4 * chunk, _PIECES_AT_ONCE=3, _MOST_SLOT_BITS=2):
        assert words_of(text, **changes) == list(expected.items())


@pytest.mark.parametrize(
    ("split", "words"),
    [
        ("whitespace", ["I'LL", "pay", "(cash)", "12345!"]),
        ("gpt2", ["I", "'", "LL", " ", " pay", " (", "cash", ")", " 12345", "!", "\n"]),
        ("gpt4", ["I", "'LL", " ", " pay", " (", "cash", ")", "123", "45", "!\n"]),
        ("none", ["I'LL  pay (cash) 12345!\n"]),
    ],
)
def test_each_split(split, words):
    assert [word for word, _ in words_of("I'LL  pay (cash) 12345!\n", split=split)] == words


def test_white_space_is_unicodes_not_pythons():
    assert words_of("a\x1cb\xa0c\u200bd") == [("a\x1cb", 1), ("c\u200bd", 1)]


def test_characters_are_normalized_and_bytes_are_not():
    assert words_of("\xe9 e\u0301") == [("\xe9", 2)]
    assert words_of("\xe9 e\u0301", unit="byte") == [("\xe9", 1), ("e\u0301", 1)]


def test_a_tables_words_are_not_split():
    assert words_of({"New York!": 2}, split="gpt2") == [("New York!", 2)]


def test_a_tables_words_add_up_once_normalized_and_cut_at_specials():
    assert words_of({"The": 2, "a<s>the": 3, "<s>": 1}, lowercase=True, special="<s>") == [("the", 5), ("a", 3)]


@pytest.mark.parametrize("split", ["whitespace", "gpt2", "gpt4"])
@given(st.lists(st.sampled_from([*"aS7'.\n\r\t \x1c\0é٣\xa0\u2003あ中", "'ll", "abcdefg", "abcdefgh"]), max_size=60))
def test_cuts_between_every_kind_of_character_and_pieces_near_the_key_length(split, parts):
    text, options = "".join(parts) + "x", resolve_options(convention_options("alphabetical"), split=split)
    assert words_of(text, split=split) == list(oracle.count_words(text, options).items())
