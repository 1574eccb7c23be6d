"""Worked examples from papers, books and courses, each under its own convention."""

import bpelab
from bpelab.corpus.presets import find_preset
from tests.bpe.runs import CLASSIC, pairs


def trained_preset(name, merges):
    preset = find_preset(name)
    return bpelab.train(preset.counts or preset.text, merges, convention=preset.convention, **preset.overrides)


def test_the_default_preset():
    result = trained_preset("classic", 10)
    assert result.counts == [9, 9, 9, 7, 7, 6, 6, 6, 5, 3]
    assert (result.vocab_size, result.total_tokens, result.compression) == (21, 28, 95 / 28)


def test_sennrich_algorithm_1():
    assert bpelab.train(CLASSIC, 15, convention="sennrich").merges == pairs(
        "e+s es+t est+</w> l+o lo+w n+e ne+w new+est</w> low+</w> w+i wi+d wid+est</w> low+e lowe+r lower+</w>"
    )


def test_sennrich_with_a_fused_marker():
    assert bpelab.train(CLASSIC, 13, convention="sennrich", marker="fused").merges == pairs(
        "e+s es+t</w> l+o n+e ne+w new+est</w> lo+w</w> w+i wi+d wid+est</w> lo+w low+e lowe+r</w>"
    )


def test_sennrich_figure_1_needs_two_choices():
    result = bpelab.train("low lowest newer wider", 4, marker_text="·", choose={1: ("r", "·"), 4: ("e", "r·")})
    assert result.merges == pairs("r+· l+o lo+w e+r·")


def test_jurafsky_and_martin():
    result = trained_preset("jurafsky-martin", 8)
    assert result.merges == pairs("e+r er+_ n+e ne+w l+o lo+w new+er_ low+_")
    assert result.counts == [9, 9, 8, 8, 7, 7, 6, 5]


def test_jurafsky_and_martin_with_leading_spaces():
    assert trained_preset("jurafsky-martin-renew", 8).merges == pairs("n+e ne+w ␣+r ␣r+e ␣+new ␣re+new s+e se+t")


def test_hugging_face_course_words():
    result = trained_preset("hf-course", 3)
    assert (result.merges, result.counts) == (pairs("u+g u+n h+ug"), [20, 16, 15])


def test_hugging_face_course_sentences():
    assert trained_preset("hf-course-sentences", 19).merges == pairs(
        "␣+t i+s e+r ␣+a ␣t+o e+n T+h Th+is o+u s+e ␣to+k ␣tok+en n+d ␣+is ␣t+h ␣th+e i+n ␣a+b ␣token+i"
    )


def test_wikipedia():
    assert trained_preset("wikipedia", 3).merges == pairs("a+a a+b aa+ab")


def test_minbpe_on_wikipedias_string():
    result = bpelab.train("aaabdaaabac", 3, convention="minbpe", split="none")
    assert (result.merges, result.counts) == (pairs("a+a aa+a aaa+b"), [4, 2, 2])


def test_dive_into_deep_learning():
    assert trained_preset("d2l", 10).merges == pairs("t+a ta+l tal+l f+a fa+s fas+t e+r er+_ tall+_ fast+_")


def test_cs336():
    expected = pairs("s+t e+st o+w l+ow w+est n+e ne+west w+i wi+d wid+est low+e lowe+r")
    text = "low " * 5 + "\nlower lower " + "widest " * 3 + "\n" + "newest " * 6
    assert bpelab.train(text, 12, convention="cs336", split="whitespace").merges == expected
    assert trained_preset("cs336", 12).merges == expected


def test_sentencepieces_trainer_test():
    result = bpelab.train("abracadabra", 7, convention="sentencepiece", marker="none")
    assert result.merges == pairs("a+b r+a ab+ra a+d c+ad abra+cad abracad+abra")


def test_a_two_round_exercise():
    result = trained_preset("hug-pug", 2)
    assert (result.merges, result.counts) == (pairs("u+g h+ug"), [5, 3])
    assert result.words == {"hug": ["hug"], "pug": ["p", "ug"]}
