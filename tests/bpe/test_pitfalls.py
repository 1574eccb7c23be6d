"""Small corpora on which an implementation of BPE easily goes wrong."""

import pytest

import bpelab
from tests.bpe.runs import pairs


def train(text, merges, **options):
    return bpelab.train(text, merges, **{"marker": "none"} | options)


def segmented(result):
    return " | ".join(map(" ".join, result.words.values()))


def sizes(result):
    return result.total_tokens, result.vocab_size


def test_running_out_of_pairs_is_a_result():
    result = train("cat cat", 10)
    assert (result.merges, result.counts, result.stopped) == (pairs("c+a ca+t"), [2, 2], "no-pairs")
    assert sizes(result) == (2, 5)


def test_no_pair_at_all():
    result = train("a b c", 3)
    assert (result.merges, segmented(result), result.stopped, sizes(result)) == ([], "a | b | c", "no-pairs", (3, 3))


def test_a_count_equal_to_the_minimum_still_merges():
    result = train("to to top", 10, min_count=3)
    assert (result.merges, result.stopped) == (pairs("t+o"), "min-count")


def test_runs_of_blanks_make_no_word():
    result = train("go  go\n\n\tgo", 3, marker="fused")
    assert (result.merges, result.counts, sizes(result)) == (pairs("g+o</w>"), [3], (3, 3))


def test_overlaps_all_count():
    result = train("zzzzz ok ok ok", 1)
    assert (result.counts, segmented(result), sizes(result)) == ([4], "zz zz z | o k", (9, 4))


def test_an_odd_run_keeps_its_last_letter():
    result = train("hmmm", 1)
    assert (result.counts, segmented(result)) == ([2], "h mm m")


def test_a_comma_is_a_symbol():
    result = train("Hello, world! Hello, all!", 8, marker="end")
    assert result.merges == pairs("l+l H+e He+ll Hell+o Hello+, Hello,+_ !+_ w+o")
    assert (segmented(result), sizes(result)) == ("Hello,_ | wo r l d !_ | a ll !_", (10, 19))


@pytest.mark.parametrize(("ties", "winner"), [("first", "m+e"), ("smallest", "a+t"), ("largest", "u+p")])
def test_the_tie_rule_decides(ties, winner):
    assert train("me at up", 1, ties=ties).merges == pairs(winner)


def test_ties_compare_bytes_and_not_their_display():
    assert train("to a", 1, convention="cs336").merges == pairs("t+o")


def test_a_typed_underscore_is_not_the_marker():
    result = train("a_b a_b a a a", 2, marker="end")
    assert (result.merges, result.counts) == (pairs("a+_ a+_"), [3, 2])
    assert (segmented(result), sizes(result)) == ("a_ b _ | a_", (9, 6))


def test_a_token_spelled_like_the_marker_is_not_the_marker():
    result = train("</w> </w> a", 9, marker="end", marker_text="</w>")
    assert result.merges == pairs("<+/ </+w </w+> </w>+</w> a+</w>")
    assert (result.counts, sizes(result)) == ([2, 2, 2, 2, 1], (3, 11))


def test_a_byte_token_may_be_part_of_a_character():
    result = train("🙂 🙃", 2, unit="byte")
    assert (result.merges, segmented(result), sizes(result)) == (pairs("ð+Ł ðŁ+Ļ"), "ðŁĻ Ĥ | ðŁĻ ĥ", (4, 258))


def test_an_astral_character_is_one_symbol():
    result = train("🙂🙃 🙂🙃 𝒜b", 2, marker="end")
    assert (segmented(result), sizes(result)) == ("🙂🙃_ | 𝒜 b _", (5, 7))


def test_spaces_belong_to_words_under_a_gpt_split():
    result = train("a b a b a b", 1, split="gpt2")
    assert (result.counts, result.words) == ([3], {"a": ["a"], " b": [" b"], " a": [" ", "a"]})


def test_words_that_are_names_in_javascript():
    result = train("constructor constructor __proto__ toString", 12, marker="end")
    assert segmented(result) == "constructor_ | __ p r o to __ _ | to S tr i n g _"
    assert sizes(result) == (16, 25)


def test_a_special_string_cuts_the_text_and_counts_in_the_vocabulary():
    result = train("ab<|endoftext|>ab<|endoftext|>ab", 5, convention="cs336")
    assert (result.merges, result.counts, result.vocab_size) == (pairs("a+b"), [3], 258)


@pytest.mark.parametrize("text", ["", " \n\n", "<s> <s>"])
def test_a_corpus_with_no_word_is_an_error(text):
    with pytest.raises(bpelab.InputError, match="empty"):
        train(text, 1, special="<s>")
