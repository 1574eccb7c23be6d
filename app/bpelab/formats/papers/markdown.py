"""GitHub-flavoured Markdown."""

import re

from bpelab.explain.glyphs import plain
from bpelab.explain.sentences import Figure, Word
from bpelab.formats.papers.blocks import Blanks, Block, Heading, Paper, Paragraph, RichText, Section

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|(?<=:)/|(?<=www)\.|@")


def write_markdown(paper: Paper) -> str:
    return "\n\n".join(map(_block, paper.blocks)) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_text(block.text)}"
    if isinstance(block, Paragraph):
        return _line(block.line)
    if isinstance(block, Section):
        title, *rest = map(_block, block.blocks)
        return "\n\n".join([title, f"*{_text(block.head)}*", *rest, "---"])
    if isinstance(block, Blanks):
        rule, cells = ["---"] * len(block.header), block.cells()
    else:
        rule = ["---:" if alignment == "r" else "---" for alignment in block.alignments]
        cells = [[_line(cell, in_table=True) for cell in row] for row in block.rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in (list(map(_text, block.header)), rule, *cells))


def _line(line: RichText, in_table: bool = False) -> str:
    parts = []
    for span in line:
        if isinstance(span, str):
            parts.append(_text(span))
        elif isinstance(span, Figure):
            parts.append(f"**{span.text}**")
        elif isinstance(span, Word):
            parts.append(_code(plain(span.glyph), in_table))
        else:
            parts.append(" ".join(_code(plain(glyph, span.marker_text), in_table) for glyph in span.glyphs))
    return "".join(parts)


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _code(text: str, in_table: bool) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    # A table is cut at its pipes before code is read.
    return fence + padding + (text.replace("|", "\\|") if in_table else text) + padding + fence
