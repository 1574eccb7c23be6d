"""A sentence as typed spans, so that each medium can draw its tokens, words and numbers in its own way."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from bpelab.bpe.vocabulary import Vocabulary
from bpelab.explain.glyphs import Glyph, plain, plain_token


class Figure(msgspec.Struct, tag="number"):
    """A formatted number in a sentence, which is shown with emphasis."""

    text: str


class Tokens(msgspec.Struct, tag="tokens"):
    """Tokens in a sentence, usually one or a pair, which are drawn as chips."""

    ids: Sequence[int]


class Word(msgspec.Struct, tag="word"):
    """A word of the corpus in a sentence."""

    glyph: Glyph


Span = str | Figure | Tokens | Word
Sentence = list[Span]


def number(value: int) -> Figure:
    return Figure(f"{value:,}")


def counted(value: int, noun: str) -> Sentence:
    return [number(value), f" {noun}" if value == 1 else f" {noun}s"]


def ratio(value: float) -> str:
    return f"{value:.2f}x"


def joined(items: Iterable[Sentence], separator: str, last: str | None = None) -> Sentence:
    listed = list(items)
    sentence: Sentence = []
    for index, item in enumerate(listed):
        if index:
            sentence.append(last if last and index == len(listed) - 1 else separator)
        sentence += item
    return sentence


def listing(items: Iterable[Sentence]) -> Sentence:
    return joined(items, ", ", " and ")


def token_ids(sentence: Sentence) -> list[int]:
    return [token for span in sentence if isinstance(span, Tokens) for token in span.ids]


def render(
    sentence: Sentence,
    tokens: Callable[[Sequence[int]], str],
    text: Callable[[str], str] = str,
    word: Callable[[Glyph], str] = plain,
) -> str:
    def show(span: Span) -> str:
        if isinstance(span, Tokens):
            return tokens(span.ids)
        if isinstance(span, Word):
            return word(span.glyph)
        return text(span if isinstance(span, str) else span.text)

    return "".join(map(show, sentence))


def plain_sentence(sentence: Sentence, vocabulary: Vocabulary) -> str:
    return render(sentence, lambda ids: "".join(f"[{plain_token(vocabulary, token)}]" for token in ids))
