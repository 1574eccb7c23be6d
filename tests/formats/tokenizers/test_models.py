import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tokenizers

import bpelab
from bpelab.formats.tokenizers.hub import MODELS
from tests.encodings import TEXTS
from tests.hub import GPT2, closed_port, hub_environment, mock_hub, model_file

SAMPLES = (
    *TEXTS,
    "It was the best of times, it was the worst of times; they'd said “unhappiness” — in 1859, for $3.50.",
    "def f(x: int) -> str:\n    ## comment\n\treturn f'{x!r:>10}'  # 100%\n\n\n",
    "日本語のテキスト、한국어, Ελληνικά, עברית, ไทย, தமிழ்",
    "a <mask> b  <mask><s> </s>x <pad> <|im_start|>user\n12345<|im_end|>",
)
# One process tries several models, since each new one takes a second to start.
LOAD = """
import json, sys
from bpelab import InputError
from bpelab.formats.tokenizers.finding import find_tokenizer
for name in sys.argv[1:]:
    reports = []
    try:
        outcome = len(find_tokenizer(name, lambda *report: reports.append(report)).rules)
    except InputError as error:
        outcome = str(error)
    print(json.dumps([outcome, reports]))
"""


@pytest.mark.parametrize("name", MODELS)
def test_a_listed_model_gives_the_ids_of_tokenizers(name):
    theirs, ours = tokenizers.Tokenizer.from_file(model_file(name)), bpelab.load(name)
    assert ours.vocab_size == theirs.get_vocab_size()
    for text in SAMPLES:
        expected = theirs.encode(text, add_special_tokens=False).ids
        assert ours.encode(text).ids == expected, text
        assert ours.decode(expected) == theirs.decode(expected, skip_special_tokens=False), text


@pytest.mark.parametrize(
    ("name", "files"), [(GPT2, ["merges.txt"]), ("FacebookAI/roberta-base", ["merges.txt", "vocab.json"])]
)
def test_a_real_merges_file_gives_the_same_ids(name, files, tmp_path):
    for file in files:
        shutil.copy(model_file(name, file), tmp_path / file)
    theirs, ours = tokenizers.Tokenizer.from_file(model_file(name)), bpelab.load(tmp_path)
    # Of a model's added tokens, a merges file can know only GPT-2's.
    for text in (text for text in SAMPLES if name == GPT2 or "<s>" not in text):
        assert ours.encode(text).ids == theirs.encode(text, add_special_tokens=False).ids, text


def test_a_model_under_its_first_merges_equals_a_file_cut_there():
    document = json.loads(Path(model_file(GPT2)).read_bytes())
    del document["model"]["merges"][700:]
    theirs, text = tokenizers.Tokenizer.from_str(json.dumps(document)), " ".join(SAMPLES)
    assert bpelab.load(GPT2).encode(text, 700).ids == theirs.encode(text).ids


def load(port, home, *names):
    environment = os.environ | hub_environment(port, home)
    done = subprocess.run([sys.executable, "-c", LOAD, *names], env=environment, capture_output=True, timeout=120)
    assert done.stderr == b""
    return dict(zip(names, map(json.loads, done.stdout.splitlines()), strict=True))


def test_a_model_is_downloaded_once_with_progress_and_then_works_offline(tmp_path):
    file = bpelab.train("to be or not to be", 3, convention="minbpe").export("tokenizer-json").encode()
    files = {
        "a/json/tokenizer.json": file,
        "a/old/merges.txt": b"#version: 0.2\na b\n",
        "a/old/vocab.json": b'{"a": 0, "b": 1, "ab": 2}',
        "a/bare/config.json": b"{}",
        "a/closed/tokenizer.json": 403,
        "a/down/tokenizer.json": 503,
    }
    asked = []
    with mock_hub(files, asked) as port:
        online = load(port, tmp_path, "a/json", "a/old", "a/bare", "a/absent", "a/closed", "a/down")
    merges, reports = online["a/json"]
    assert (merges, reports[0], reports[-1]) == (3, [0, 0], [len(file), len(file)])
    assert online["a/old"][0] == 1
    assert "neither a tokenizer.json nor a merges.txt" in online["a/bare"][0]
    assert "neither a file nor a public model" in online["a/absent"][0]
    assert "answered 403" in online["a/closed"][0]
    assert asked.count("a/down") == 1, "Retries would keep the user waiting."

    with closed_port() as port:
        offline = load(port, tmp_path, "a/json", "a/old", "a/new", "missing.json")
    assert (offline["a/json"], offline["a/old"]) == ([3, []], [1, []])
    assert "no network. If you have its tokenizer.json, open that file" in offline["a/new"][0]
    assert offline["missing.json"] == ["There is no file “missing.json”.", []]
