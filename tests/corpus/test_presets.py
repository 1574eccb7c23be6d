import hashlib
import json

import msgspec
import pytest

from bpelab import InputError
from bpelab.bpe.setup import Setup
from bpelab.bpe.train import train
from bpelab.corpus.presets import DEFAULT_PRESET, find_preset, presets
from bpelab.corpus.reading import read_corpus
from bpelab.corpus.writing import corpus_text

# Links name a preset and nothing else, so a released one must keep its words and options. Add a new one instead.
RELEASED = {
    "classic": "f8dadd5e631f",
    "hug-pug": "4e9ac8a4b933",
    "jurafsky-martin": "3a0807758fb4",
    "jurafsky-martin-renew": "34a4379d5e65",
    "hf-course": "394a0737cc10",
    "hf-course-sentences": "8634106431d0",
    "d2l": "ed6563d45c42",
    "cs336": "0d4c37bfdb28",
    "wikipedia": "f38366843542",
    "endings": "6206c7c8c5a7",
    "compounds": "70b6058ea640",
    "dna": "3427eec49485",
    "russian": "f59b1900e471",
    "chinese": "65183a9f8d95",
    "scripts": "a8fa4e66083e",
    "prose": "c42566e8305b",
    "emoji": "b44c5f86fb6f",
    "code": "880b27b09236",
}


def digest(preset):
    options = msgspec.to_builtins(preset.options)
    names = ("split", "unit", "marker", "marker_text", "ties", "min_count", "lowercase", "special")
    content = [preset.format, list(preset.counts.items()), preset.text, [options[name] for name in names]]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_preset_is_unchanged(name):
    assert digest(find_preset(name)) == RELEASED[name]


@pytest.mark.parametrize("name", presets())
def test_a_preset_trains_and_can_be_edited_as_text(name):
    preset = find_preset(name)
    assert bool(preset.counts) == (preset.format == "counts") != bool(preset.text)
    assert train(Setup(preset.corpus, preset.options)).merges >= 2
    assert read_corpus(corpus_text(preset.corpus), preset.options).corpus == preset.corpus


def test_the_default_comes_first():
    assert next(iter(presets())) == DEFAULT_PRESET


def test_an_unknown_name_lists_the_presets():
    with pytest.raises(InputError, match=r"no preset “\.\./classic”.*hug-pug"):
        find_preset("../classic")
