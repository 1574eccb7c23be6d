"""A document as plain data. Every string in it is text, which each writer escapes."""

from typing import NamedTuple

from bpelab.bpe.vocabulary import Vocabulary
from bpelab.explain.glyphs import Glyph, token_glyph
from bpelab.explain.sentences import Number, Sentence, Tokens, Word


class Chips(NamedTuple):
    glyphs: list[Glyph]
    marker_text: str = ""


Line = list[str | Number | Word | Chips]


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    line: Line


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[list[Line]]
    alignments: str
    """A letter for each column: `l`, `r`, or `w` for one that wraps."""


Block = Heading | Paragraph | Table


class Document(NamedTuple):
    title: str
    blocks: list[Block]


def chips(vocabulary: Vocabulary, *tokens: int) -> Chips:
    return Chips([token_glyph(vocabulary, token) for token in tokens], vocabulary.options.marker_text)


def paragraph(vocabulary: Vocabulary, sentence: Sentence) -> Paragraph:
    return Paragraph([chips(vocabulary, *span.ids) if isinstance(span, Tokens) else span for span in sentence])
