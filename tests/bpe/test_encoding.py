import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpelab
from bpelab.bpe import train as training
from bpelab.bpe.encoded import EncodedText, EncodedWord, longest_match
from bpelab.bpe.options import VALUES
from bpelab.bpe.tokenizer import tokenizer_of
from tests import oracle, strategies
from tests.bpe.runs import CLASSIC
from tests.encodings import CORPUS, cases, ids_of

KINDS = [{"unit": "byte"}, *({"unit": "char", "marker": marker} for marker in VALUES["marker"])]
HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
SENTENCES = (
    "This is the Hugging Face Course.<s>This chapter is about tokenization.<s>This section shows several tokenizer "
    "algorithms.<s>Hopefully, you will be able to understand how they are trained and generate tokens."
)


@pytest.mark.parametrize("split", VALUES["split"])
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: "-".join(kind.values()))
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_ids_equal_the_oracles_under_every_number_of_merges(split, kind, data):
    run, expected, text = data.draw(cases(split=split, **kind))
    tokenizer = tokenizer_of(run)
    for merges in (*range(run.merges + 2), None):
        assert ids_of(tokenizer, text, merges) == oracle.encode(expected, text, merges)


@given(strategies.setups())
def test_a_word_of_the_corpus_encodes_as_training_left_it_even_after_choices(setup):
    run = training.train(setup)
    tokenizer = tokenizer_of(run)
    for step in range(run.merges + 1):
        for at, word in enumerate(run.words()):
            assert tokenizer.merge(tokenizer.symbols(word), step) == list(run.word_tokens(at, step))


@pytest.mark.parametrize(
    ("corpus", "merges", "options", "text", "tokens"),
    [
        pytest.param(
            {"low": 1, "lowest": 1, "newer": 1, "wider": 1},
            4,
            {"marker_text": "·", "choose": {1: ("r", "·"), 4: ("e", "r·")}},
            "lower",
            "low|er·",
            id="Sennrich et al., figure 1",
        ),
        pytest.param(
            {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2},
            8,
            {},
            "newer lower",
            "newer_|low|er_",
            id="Jurafsky and Martin",
        ),
        pytest.param(
            {"fast": 4, "faster": 3, "tall": 5, "taller": 4},
            10,
            {},
            "faster taller tallest fatter",
            "fast|er_|tall|er_|tall|e|s|t|_|fa|t|t|er_",
            id="Dive into Deep Learning",
        ),
        (HUGS, 3, {"convention": "hf-course"}, "bug", "b|ug"),
        (HUGS, 3, {"convention": "hf-course"}, "mug", "[UNK]|ug"),
        (HUGS, 3, {"convention": "hf-course"}, "thug", "[UNK]|hug"),
        pytest.param(
            SENTENCES,
            19,
            {"convention": "hf-course", "special": ["<s>"]},
            "This is not a token.",
            "This| is| |n|o|t| a| token|.",
            id="Hugging Face course",
        ),
        pytest.param(
            "aaabdaaabac", 3, {"convention": "alphabetical"}, "aaabdaaabac", "aaab|d|aaab|a|c", id="Wikipedia"
        ),
        pytest.param(
            "aaabdaaabac", 3, {"convention": "minbpe", "split": "none"}, "aaabdaaabac", "aaab|d|aaab|a|c", id="minbpe"
        ),
        pytest.param("at at at ca ca", 10, {"convention": "alphabetical"}, "cat", "c|at", id="not longest match"),
        pytest.param("sun sun run", 1, {"convention": "alphabetical"}, "fun ufn", "[UNK]|un|u|[UNK]|n", id="unknown"),
        pytest.param("hmmm", 1, {"convention": "alphabetical"}, "mmmmm", "mm|mm|m", id="a run"),
        pytest.param("## ## #a", 10, {"convention": "alphabetical"}, "## #a", "##|#a", id="hashes"),
        pytest.param("a a a a_b", 1, {}, "a_a", "a|_|a_", id="a typed marker"),
        pytest.param("hi hi", 1, {"convention": "minbpe"}, "hi é", "hi|Ġ|Ã|©", id="bytes"),
    ],
)
def test_known_encodings(corpus, merges, options, text, tokens):
    assert bpelab.train(corpus, merges, **options).encode(text).tokens == tokens.split("|")


@pytest.mark.parametrize("split", VALUES["split"])
def test_byte_level_decoding_returns_the_input(split):
    tokenizer = bpelab.train(CORPUS, 80, convention="cs336", split=split)

    @given(st.lists(st.one_of(st.text(), strategies.texts, st.just("<|endoftext|>")), max_size=3).map("".join))
    def check(text):
        assert tokenizer.decode(tokenizer.encode(text).ids) == text

    check()


@pytest.mark.parametrize("marker", ["end", "fused", "start"])
def test_a_marker_decodes_as_the_space_between_words(marker):
    tokenizer = bpelab.train(CLASSIC | {"a_t": 1}, marker=marker)
    assert tokenizer.decode(tokenizer.encode(" lowest\n a_t  nxw").ids) == "lowest a_t n[UNK]w"


@given(cases())
def test_a_text_encoded_once_reads_off_as_encode_gives_it(case):
    run, _, text = case
    tokenizer = tokenizer_of(run)
    encoded = EncodedText(tokenizer, text)
    assert encoded.unknown == ids_of(tokenizer, text).count(None)
    for merges in range(run.merges + 1):
        assert encoded.total(merges) == len(ids_of(tokenizer, text, merges))
        for word in encoded.encoded.values():
            starts, ends, tokens = zip(*word.tokens(merges), strict=True)
            assert list(tokens) == tokenizer.merge(word.symbols, merges)
            assert (*starts, len(word.symbols)) == (0, *ends)
            assert word.length(merges) == len(tokens)


@given(cases())
def test_longest_match_equals_a_naive_one(case):
    run, _, text = case
    tokenizer = tokenizer_of(run)
    leaves = [[token] for token in range(run.vocabulary.base)]
    for left, right, _ in tokenizer.rules:
        leaves.append(leaves[left] + leaves[right])
    for word in EncodedText(tokenizer, text).encoded.values():
        for merges in (0, run.merges // 2, run.merges):
            rest, expected = word.symbols, []
            while rest:
                fitting = [known for known in leaves[: run.vocabulary.base + merges] if rest[: len(known)] == known]
                expected.append(max(fitting, key=len, default=rest[:1]))
                rest = rest[len(expected[-1]) :]
            found = longest_match(tokenizer, word.symbols, merges)
            assert [leaves[token] if token >= 0 else [token] for _, _, token in found] == expected


def test_one_very_long_word_is_merged_all_the_way():
    tokenizer = tokenizer_of(bpelab.train("a" * 16, 4, convention="alphabetical")._run)
    assert EncodedWord(tokenizer, tokenizer.symbols("a" * 32_000)).length(4) == 2000


@pytest.mark.parametrize("convention", ["textbook", "cs336", "minbpe"])
def test_a_long_text_is_split_in_chunks_to_the_same_tokens(convention, monkeypatch):
    text = "It's  the lowest,\n\n newest  widow 12345 " * 3
    trained = bpelab.train(text, 20, convention=convention)
    whole = trained.encode(text)
    monkeypatch.setattr("bpelab.text.pretokenize._CHUNK", 3)
    assert trained.encode(text) == whole
