"""One HTML file to print, with no script and nothing to fetch."""

from html import escape

from bpelab._assets import asset_folder
from bpelab.explain.glyphs import Glyph
from bpelab.explain.sentences import Figure, Word
from bpelab.formats.papers.blocks import Blanks, Block, Heading, Paper, Paragraph, RichText, Section


def write_html(paper: Paper) -> str:
    style = (asset_folder("templates") / "print.css").read_text(encoding="utf-8")
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">'
    body = "\n".join(map(_block, paper.blocks))
    return (
        f'<!doctype html>\n<html lang="en">\n{head}\n<title>{escape(paper.title)}</title>\n'
        f"<style>\n{style}</style>\n<main>\n{body}\n</main>\n</html>\n"
    )


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Paragraph):
        return f"<p>{_line(block.line)}</p>"
    if isinstance(block, Section):
        body = "\n".join(map(_block, block.blocks))
        return f"<section>\n<header><p>{escape(block.head)}</p></header>\n<div>\n{body}\n</div>\n</section>"
    if isinstance(block, Blanks):
        kind, sides = "blanks tall" if block.rows else "blanks", "l" * len(block.header)
        rows = [[escape(cell) for cell in row] for row in block.cells()]
    else:
        kind, sides, rows = "", block.alignments, [list(map(_line, row)) for row in block.rows]

    def row(tag: str, cells: list[str]) -> str:
        joined = "".join(f'<{tag} class="{side}">{cell}</{tag}>' for side, cell in zip(sides, cells, strict=True))
        return f"<tr>{joined}</tr>"

    header = row("th", [escape(title) for title in block.header])
    lines = [f"<thead>{header}</thead>", *(row("td", cells) for cells in rows)]
    return "\n".join([f'<table class="{kind}">', *lines, "</table>"])


def _line(line: RichText) -> str:
    parts = []
    for span in line:
        if isinstance(span, str):
            parts.append(escape(span))
        elif isinstance(span, Figure):
            parts.append(f"<b>{span.text}</b>")
        elif isinstance(span, Word):
            parts.append(f"<bdi>{_glyph(span.glyph)}</bdi>")
        else:
            tokens = " ".join(f"<code>{_glyph(glyph)}</code>" for glyph in span.glyphs)
            parts.append(f'<span class="pair">{tokens}</span>' if len(span.glyphs) == 2 else tokens)
    return "".join(parts)


def _glyph(glyph: Glyph) -> str:
    return "".join(escape(text) if kind == "text" else f'<i class="{kind}">{escape(text)}</i>' for kind, text in glyph)
