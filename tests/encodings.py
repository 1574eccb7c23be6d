"""Runs with texts to encode, for the tests of the encoder and of the tokenizer files."""

from hypothesis import assume
from hypothesis import strategies as st

from bpelab.bpe import train as training
from bpelab.bpe.setup import Corpus, Setup
from tests import oracle, strategies

CORPUS = (
    "The lower lowest newer wider a_b snake_case __init__ x</w>y ▁up <|endoftext|> it's IT'S we'LL 2024 1234567\n"
    "ΟΔΟΣ οδος ΣΟΦΟΣ Σ İstanbul Straße café cafe\u0301 中文 中文字 مرحبا 🙂🙂 🙃 =1+1 ## # [UNK]\n"
    "  def f(x):\n\treturn x  \r\n\xa0end\u3000of\x1cit\n"
) * 2
TEXTS = (
    CORPUS,
    "",
    " ",
    "lowest  newer\n\nslowly ",
    "_ a_ _a a__b </w> x</w> low</w> low</w>er ▁ ▁low a▁ [UNK] \U000ffffd",
    "<|endoftext|><|endoftext|> low<|endoftext|>er <|ENDOFTEXT|> <s>low <s>> <S>",
    "ΟΔΟΣ ΣΟΣ. Σ ΑΣΑ Α.Σ ΑΣ.Α ΑΣ'Α 中Σ ΑΣ中 Α\u0301Σ \u0301Σ ʰΣ ΑΣʰ ΑΣΣ İ ẞ ǅ",
    "cafe\u0301 \u0301a q\u0323\u0307 \u212b 한 \u1112\u1161\u11ab",
    "a\xa0b\u2003c\u2028d\x85e\x1cf\x0bg\u200bh\u180ei\ufeffj\r\nk\0l \t \n ",
    "🙂 👩‍👩‍👧 ❤️ 🇪🇸 नमस्ते мир ٣٤٥٦ ½ 'S 'ſ don't",
)

_PIECES = ("a", "b", "ab", "aa", "_", "</w>", "▁", "Σ", "A", ".", " ", " ", "\n", "<s>")
_texts = st.one_of(strategies.texts, st.lists(st.sampled_from(_PIECES), max_size=25).map("".join))


@st.composite
def cases(draw, **fixed):
    """A run on running text, the oracle's run on the same, and a text that shares some words with the corpus."""
    extra = {"lowercase": draw(st.booleans()), "special": draw(st.sampled_from([(), ("<s>", "<s>>")]))}
    options = draw(strategies.options(**extra | fixed))
    corpus, merges = "ab " + draw(_texts) + draw(_texts), draw(st.sampled_from([30, 30, 4]))
    run = training.train(Setup(Corpus("text", text=corpus), options, merges))
    assume(run.merges)
    text = draw(_texts) + corpus[draw(st.integers(0, 9)) :] + draw(_texts)
    return run, oracle.train(oracle.count_words(corpus, options), options, merges), text


def ids_of(tokenizer, text, merges=None):
    return list(map(tokenizer.id_of, tokenizer.encode(text, merges)))


def pieces_of(tokenizer, text, merges=None):
    return list(map(tokenizer.spell, tokenizer.encode(text, merges)))
