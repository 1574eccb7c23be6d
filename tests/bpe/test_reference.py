"""The lecture's short loop and the fast trainer must give the same merges."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bpelab._limits import LOCAL_LIMITS
from bpelab.bpe import reference
from bpelab.bpe.options import VALUES
from bpelab.bpe.setup import Corpus, Setup
from bpelab.bpe.train import train
from bpelab.bpe.words import count_words
from tests import strategies

TABLES = strategies.word_counts().map(lambda counts: Corpus.of_counts(counts.items()))
TEXTS = strategies.texts.map(lambda text: Corpus("text", text="ab" + text))


@pytest.mark.parametrize("ties", VALUES["ties"])
@pytest.mark.parametrize(("unit", "marker"), [("byte", "none"), *(("char", marker) for marker in VALUES["marker"])])
@given(corpus=TABLES | TEXTS, max_merges=st.sampled_from([60, 60, 3, 0]), data=st.data())
def test_it_equals_the_fast_trainer(unit, marker, ties, corpus, max_merges, data):
    options = replace(
        data.draw(strategies.options(unit=unit, marker=marker, ties=ties)),
        lowercase=data.draw(st.booleans()),
        special=data.draw(st.sampled_from([(), ("<s>",)])),
    )
    run = train(Setup(corpus, options, max_merges))

    def spelling(token):
        return run.vocabulary.raw(token).decode("latin-1" if unit == "byte" else "utf-8")

    expected = [(*map(spelling, run.pair(merge)), run.count(merge)) for merge in range(1, run.merges + 1)]
    assert reference.train(count_words(corpus, options, LOCAL_LIMITS), options, max_merges) == expected
