import json
from pathlib import Path

import pytest

from bpelab._limits import Limits
from bpelab.formats import files

TABLE = """\
Convention: Textbook (split whitespace, characters, end marker _, ties first)

Step  Pair    New token  Count  Vocab  Tokens
   1  e + s   es             9     12      86
   2  es + t  est            9     13      77

Word    Count  Tokens
low         5  l o w _
lower       2  l o w e r _
newest      6  n e w est _
widest      3  w i d est _

Training stopped at the maximum of 2 merges: 95 tokens became 77 (1.23x).
Vocabulary size 13, total tokens 77, compression 1.23x.
"""


@pytest.fixture
def trained(bpelab):
    return lambda arguments, stdin=None: json.loads(bpelab(f"train {arguments} --json", stdin).stdout)


def merges(result):
    return " ".join(f"{merge['left']}+{merge['right']}" for merge in result["merges"])


def test_the_table(bpelab):
    result = bpelab("train classic --merges 2")
    assert (result.stdout, result.stderr) == (TABLE, "")


def test_steps_show_every_round(bpelab):
    first, second = bpelab("train hug-pug --merges 2 --steps").stdout.split("Round ")[1:]
    assert "Pair   Count\nu + g      5  best\nh + u      3\np + u      2\n" in first
    assert "3 (hug) + 2 (pug) = 5 times" in first
    assert "hug       3  h ug\npug       2  p ug\n" in first
    assert "hug       3  hug\npug       2  p ug\n" in second
    assert second.endswith("total tokens 7, compression 2.14x.\n")


def test_json(trained):
    assert trained("- --merges 1", "hug 3\npug 2") == {
        "read_as": "counts",
        "merges": [{"left": "u", "right": "g", "count": 5, "left_id": 4, "right_id": 1}],
        "words": [
            {"word": "hug", "count": 3, "tokens": ["h", "ug", "_"]},
            {"word": "pug", "count": 2, "tokens": ["p", "ug", "_"]},
        ],
        "vocab_size": 6,
        "initial_tokens": 20,
        "total_tokens": 15,
        "compression": 20 / 15,
        "stopped": "max-merges",
    }


@pytest.mark.parametrize(("arguments", "size"), [("classic", 21), ("classic --vocab-size 14", 14)])
def test_how_many_merges(trained, arguments, size):
    assert trained(arguments)["vocab_size"] == size


def test_a_vocabulary_size_counts_special_strings(trained):
    assert merges(trained("cs336 --vocab-size 259")) == "s+t e+st"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", "t+o to+_"),
        ("--convention sennrich", "t+o to+</w>"),
        ("--marker start --marker-text @", "@+t @t+o"),
        ("--ties largest --marker none", "t+o é+!"),
        ("--unit byte --choose 1 Ã ©", "Ã+© t+o"),
        ("--split none --marker none", "t+o to+ "),
        ("--min-count 3", ""),
        ("--min-count 3 --lowercase", "t+o to+_"),
        ("--special to --special O", "T+_ é+!"),
    ],
)
def test_each_flag_reaches_the_trainer(trained, flags, expected):
    assert merges(trained(f"- --merges 2 {flags}", "to to TO é!".encode())) == expected


def test_a_preset_brings_its_convention_unless_one_is_named(trained):
    assert merges(trained("cs336 --merges 1")) == "s+t"
    assert merges(trained("cs336 --merges 1 --convention textbook")) == "e+s"


def test_a_file_goes_before_a_preset_of_its_name(trained):
    Path("classic").write_text("ab 1")
    assert merges(trained("classic")) == "a+b ab+_"


@pytest.mark.parametrize(
    ("corpus", "flags", "read_as", "notice"),
    [
        ("low 5\nlower 2\nnew", "", "counts", "Counted once, having no count: line 3"),
        ("low 5", "--format text", "text", "Read as running text"),
        ("low, lower, low", "", "list", "Read as a list"),
    ],
)
def test_the_reading_and_notices_go_to_standard_error(bpelab, corpus, flags, read_as, notice):
    result = bpelab(f"train - --json {flags}", corpus)
    assert json.loads(result.stdout)["read_as"] == read_as
    assert notice in result.stderr


def test_a_saved_file_trains_to_the_same_result(trained):
    result = trained("- --convention minbpe --vocab-size 259 --choose 2 Ġ b --save run.json", "to be or not to be")
    assert trained("run.json") == result


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--merges 4", "l+o n+e lo+w e+s"),
        ("--merges 1", "l+o"),
        ("--vocab-size 13", "l+o n+e"),
        ("--choose 2 i d", "l+o i+d e+s"),
        ("--marker none", "e+s es+t l+o"),
    ],
)
def test_a_saved_files_choices_last_while_they_fit(trained, flags, expected):
    trained("classic --merges 3 --choose 1 l o --choose 2 n e --choose 3 lo w --save run.json")
    assert merges(trained(f"run.json {flags}")) == expected


def test_saving_never_overwrites_the_corpus(bpelab):
    Path("words.txt").write_text("low 5")
    assert "overwrite" in bpelab("train words.txt --save ./words.txt", status=2).stderr
    assert Path("words.txt").read_text() == "low 5"


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("missing.txt", None, "neither a file nor a preset"),
        ("x" * 5000, None, "neither a file nor a preset"),
        (".", None, "is a folder"),
        ("-", " \n", "empty"),
        ("-", "low 5\nlower -2\nnewest 6", "line 2"),
        ("-", b"%PDF-1.7", "PDF"),
        ("-", '{"bpelab_format": 9}', "newer version"),
        ("classic --merges -1", None, "from 0 to the limit"),
        ("classic --merges 1 --vocab-size 12", None, "not both"),
        ("classic --vocab-size 5", None, "starts at 11"),
        ("classic --steps --json", None, "not both"),
        ("classic --ties random", None, "lowest-id"),
        ("classic --unit byte --marker end", None, "no marker"),
        ("classic --choose 1 qz y", None, "qz"),
        ("classic --choose 1 l o --choose 1 e s", None, "twice"),
        ("classic --save no/folder.json", None, "Cannot write"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_exits_with_2_and_names_the_cause(bpelab, arguments, stdin, cause):
    result = bpelab(f"train {arguments}", stdin, status=2)
    assert cause in result.stderr
    assert not result.stdout


@pytest.mark.parametrize("name", ["-", "big.txt"])
def test_the_file_limit(bpelab, monkeypatch, name):
    monkeypatch.setattr(files, "LOCAL_LIMITS", Limits(file_mb=1))
    data = b"a " * 2**19 + b"a"
    Path("big.txt").write_bytes(data)
    assert "limit of 1 MB" in bpelab(f"train {name}", data, status=2).stderr
