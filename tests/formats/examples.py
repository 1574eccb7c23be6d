"""What links and saved files carry."""

from hypothesis import strategies as st
from msgspec.structs import replace

from bpelab.bpe.setup import Corpus
from bpelab.explain.positions import PHASE_NAMES, Place
from bpelab.formats.document import Document
from tests import strategies


@st.composite
def stored_runs(draw):
    setup = draw(strategies.setups())
    special = draw(st.sampled_from([(), ("<|endoftext|>",), ("a b", "&x=%20+é")]))
    options = replace(setup.options, lowercase=draw(st.booleans()), special=special)
    text = Corpus("text", text=draw(st.text(min_size=1)))
    corpus = draw(st.sampled_from([setup.corpus, replace(setup.corpus, read_as="list"), text]))
    place = Place(draw(st.integers(0, 50)), draw(st.sampled_from(list(PHASE_NAMES))))
    return Document(replace(setup, corpus=corpus, options=options), place, name=draw(st.text(max_size=20)))


@st.composite
def altered(draw, original, insertions):
    """`original`, a string or bytes, with a stretch cut out and something put in its place."""
    start = draw(st.integers(0, len(original)))
    end = start + draw(st.sampled_from([0, 1, 2, 5, len(original)]))
    return original[:start] + draw(insertions) + original[end:]
