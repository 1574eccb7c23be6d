"""A printable document as plain data. Every string in it is text, which each writer escapes."""

from typing import NamedTuple

from bpelab.bpe.vocabulary import Vocabulary
from bpelab.explain.glyphs import Glyph, token_glyph
from bpelab.explain.sentences import Figure, Sentence, Tokens, Word


class Chips(NamedTuple):
    """Tokens to draw side by side, each in its own box."""

    glyphs: list[Glyph]
    marker_text: str = ""


RichText = list[str | Figure | Word | Chips]


class Heading(NamedTuple):
    """A heading, of level 1 to 3."""

    level: int
    text: str


class Paragraph(NamedTuple):
    """A paragraph of text, which may hold numbers, words and tokens."""

    line: RichText


class Table(NamedTuple):
    """A table with a header row."""

    header: tuple[str, ...]
    rows: list[list[RichText]]
    alignments: str
    """A letter for each column: `l`, `r`, or `w` for one that wraps."""


class Blanks(NamedTuple):
    """Boxes to write in: one row of them, or `rows` tall ones that are numbered in the first column."""

    header: tuple[str, ...]
    rows: int = 0

    def cells(self) -> list[list[str]]:
        empty = [""] * len(self.header)
        return [[str(number), *empty[1:]] for number in range(1, self.rows + 1)] or [empty]


class Section(NamedTuple):
    """Blocks that start a new printed page, with a line that is repeated at the head of each of their pages."""

    head: str
    blocks: list["Block"]


Block = Heading | Paragraph | Table | Blanks | Section


class Paper(NamedTuple):
    """A printable document, such as a worksheet or a worked solution, for the HTML, LaTeX and Markdown writers."""

    title: str
    blocks: list[Block]


def chips(vocabulary: Vocabulary, *tokens: int) -> Chips:
    return Chips([token_glyph(vocabulary, token) for token in tokens], vocabulary.options.marker_text)


def paragraph(vocabulary: Vocabulary, sentence: Sentence) -> Paragraph:
    return Paragraph([chips(vocabulary, *span.ids) if isinstance(span, Tokens) else span for span in sentence])
