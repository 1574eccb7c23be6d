"""Hypothesis strategies. Alphabets and counts are tiny, so that ties, overlaps and look-alikes are the rule."""

from hypothesis import strategies as st

from bpelab.bpe.options import VALUES, convention_options, resolve_options
from bpelab.bpe.setup import Choice, Corpus, Setup
from tests import oracle

# Typed markers, prefixes of each other, and characters of one to four bytes. All stay as they are under NFC.
_ALPHABETS = ("a", "ab", "abc", "ab_", ["a", "</w>", "<", "▁"], "aé 中🙂🙃", "abcdefgh")

# What the split patterns, lower-casing and NFC treat specially.
_TEXT_PIECES = (
    *("a", "b", "Ab", "é", "e\u0301", "Σ", "İ", "中", "🙂", "1", "2345", "'", "'s", "'LL", "!", "?!", "_"),
    *(" ", " ", " ", "  ", "\n", "\r\n", "\t", "\xa0", "\u3000", "\x1c", "\x85", "\u200b", "<s>", "<s>>", "<S>"),
)
texts = st.lists(st.sampled_from(_TEXT_PIECES), max_size=25).map("".join)


def _counts_over(alphabet):
    words = st.lists(st.sampled_from(alphabet), min_size=1, max_size=9).map("".join)
    return st.dictionaries(words, st.sampled_from([1, 1, 1, 2, 3, 50]), min_size=1, max_size=7)


# Made once, since Hypothesis checks each new strategy before it draws from it.
_word_counts = st.one_of(*map(_counts_over, _ALPHABETS))


def word_counts():
    return _word_counts


@st.composite
def options(draw, **fixed):
    given = {name: fixed.get(name) or draw(st.sampled_from(VALUES[name])) for name in ("split", "unit", "ties")}
    given["marker"] = "none" if given["unit"] == "byte" else fixed.get("marker") or draw(_markers)
    if given["marker"] != "none":
        given["marker_text"] = draw(st.sampled_from([None, "_", "</w>", "a", "&#=+"]))
    given["min_count"] = draw(st.sampled_from([1, 1, 1, 2, 4]))
    return resolve_options(convention_options("alphabetical"), **given | fixed)


_markers = st.sampled_from(VALUES["marker"])


@st.composite
def setups(draw, **fixed):
    """A table of counts under any options, with up to two choices of pairs that are present."""
    counts, chosen_options = draw(word_counts()), draw(options(**fixed))
    max_merges = draw(st.sampled_from([40, 40, 5, 1, 0]))
    choices = {}
    for step in sorted(draw(st.sets(st.integers(1, 6), max_size=2))):
        steps = oracle.train(counts, chosen_options, max_merges, choices).steps
        if step < len(steps) and (losers := steps[step - 1].pairs[1:]):
            choices[step] = draw(st.sampled_from(losers))[0]
    stored = tuple(Choice(step, *pair) for step, pair in choices.items())
    return Setup(Corpus.of_counts(counts.items()), chosen_options, max_merges, stored)
