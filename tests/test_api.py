import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import bpelab


def test_training_imports_no_web_framework():
    code = "import sys, bpelab; bpelab.train('low'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "bpelab" in modules
    assert not {"flask", "werkzeug", "click"} & set(modules)


@pytest.mark.parametrize("name", bpelab.__all__)
def test_each_public_name_has_a_doctest(name):
    assert ">>>" in getattr(bpelab, name).__doc__


def test_a_result_holds_plain_python_values():
    result = bpelab.train({"hug": 3, "pug": 2}, 1)
    values = (result.merges, result.counts, result.vocab_size, result.total_tokens, result.compression)
    assert repr(values) == repr(([("u", "g")], [5], 6, 15, 20 / 15))
    assert repr(result) == "<Training merges=1 vocab_size=6 compression=1.33>"


def test_ten_merges_unless_told_otherwise():
    word = "abcdefghijklmnop"
    assert len(bpelab.train(word).merges) == 10
    assert bpelab.train(word, 0).merges == []
    assert bpelab.train(word, vocab_size=20).vocab_size == 20


def test_a_string_is_always_running_text():
    assert list(bpelab.train("low 5").words) == ["low", "5"]


def test_counts_as_other_libraries_give_them():
    result = bpelab.train(Counter({"ab": np.int64(3), "cd": 2.0, "gone": 0}), np.int32(5), marker="none")
    assert (result.counts, list(result.words)) == ([3, 2], ["ab", "cd"])


def test_one_special_string_needs_no_list():
    assert list(bpelab.train("as<s>is", special="<s>").words) == ["as", "is"]


@pytest.mark.parametrize(
    ("corpus", "keywords", "message"),
    [
        (["low", "low"], {}, "not a list.*Counter"),
        (b"low", {}, "not a bytes"),
        ({}, {}, "empty"),
        ({"": 3}, {}, "empty"),
        ({("l", "o"): 5}, {}, "must be a string"),
        *(({"low": count}, {}, "“low” must be a whole number") for count in (2.5, "5", None, float("nan"))),
        ({"low": -1}, {}, "1 or more"),
        ({"low": 10**12 + 1}, {}, r"limit of 10\^12"),
        ("lo\ud800", {}, "index 2"),
        ("low", {"merges": 1, "vocab_size": 5}, "not both"),
        ("low", {"merges": "3"}, "merges must be a whole number"),
        ("low", {"convention": "gpt5"}, "no convention"),
        ("low", {"choose": {"1": ("l", "o")}}, "step in choose must be a whole number"),
        ("low", {"ties": "random"}, "ties cannot be"),
        *(
            ("low", {"choose": choose}, "choose must map")
            for choose in ([("l", "o")], {1: "l o"}, {1: ("l", "o", "w")}, {1: (1, 2)})
        ),
    ],
    ids=ascii,
)
def test_bad_input_raises_an_input_error(corpus, keywords, message):
    with pytest.raises(bpelab.InputError, match=message):
        bpelab.train(corpus, **keywords)
