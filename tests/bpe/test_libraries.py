"""Each convention that is named after a library must give that library's merges."""

import io
import json
import random

import pytest
import rustbpe
import sentencepiece
import tokenizers
from subword_nmt.learn_bpe import learn_bpe

import bpelab
from tests import oracle
from tests.bpe.runs import run_of

pytestmark = pytest.mark.parametrize("seed", range(12))
MERGES = 60


def generated_text(seed, alphabet, separators=" "):
    """Few letters and low counts, so that most merges are ties."""
    generator = random.Random(seed)
    letters = generator.sample(alphabet, generator.randint(3, len(alphabet)))
    words = ["".join(generator.choices(letters, k=generator.randint(1, 8))) for _ in range(70)]
    return "".join(word + generator.choice(separators) for word in generator.choices(words, k=160))


def test_subword_nmt(seed):
    text, codes = generated_text(seed, "abcdeZé,"), io.StringIO()
    learn_bpe(io.StringIO(text), codes, MERGES)
    expected = [tuple(line.split(" ")) for line in codes.getvalue().splitlines()[1:]]
    assert bpelab.train(text, MERGES, convention="subword-nmt").merges == expected


def test_rustbpe(seed):
    text, library = generated_text(seed, "abcs'1!é🙂", [" ", " ", "  ", "\n", ".\n "]), rustbpe.Tokenizer()
    library.train_from_iterator(iter([text]), 256 + MERGES, pattern=oracle.PATTERNS["gpt4"])
    expected = {rank: bytes(token) for token, rank in library.get_mergeable_ranks()}
    vocabulary = run_of(text, MERGES, convention="rustbpe").vocabulary
    assert {token: vocabulary.raw(token) for token in range(len(vocabulary.sizes))} == expected


def test_tokenizers(seed):
    text, library = generated_text(seed, "abcZ_é中", " \n\xa0"), tokenizers.Tokenizer(tokenizers.models.BPE())
    library.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    size = len(set("".join(text.split()))) + MERGES
    library.train_from_iterator([text], tokenizers.trainers.BpeTrainer(vocab_size=size, show_progress=False))
    expected = [tuple(pair) for pair in json.loads(library.to_str())["model"]["merges"]]
    assert bpelab.train(text, vocab_size=size, convention="tokenizers").merges == expected


def test_sentencepiece(seed):
    text, model = generated_text(seed, "abcdefgh"), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([text]),
        model_writer=model,
        model_type="bpe",
        vocab_size=3 + len(set(text)) + MERGES,
        character_coverage=1,
        num_threads=1,
        minloglevel=2,
    )
    library = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    # Its ids are three control pieces, the merges in order, and then the characters.
    expected = [library.id_to_piece(3 + merge) for merge in range(MERGES)]
    assert [left + right for left, right in bpelab.train(text, MERGES, convention="sentencepiece").merges] == expected
