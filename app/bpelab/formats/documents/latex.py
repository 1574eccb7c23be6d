"""A whole LaTeX document, which needs only the base packages and compiles under pdfLaTeX, XeLaTeX and LuaLaTeX."""

from bpelab.explain.glyphs import Glyph, plain
from bpelab.explain.sentences import Number, Word
from bpelab.formats.documents.blocks import Block, Document, Heading, Line, Paragraph, Table

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage{array,longtable,iftex}
\usepackage[margin=2.2cm]{geometry}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  % A character that the font lacks is printed as its code point.
  \newcommand{\uchar}[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else{\scriptsize U+#1}\fi}
\else
  \newcommand{\uchar}[2]{\iffontchar\font"#1 #2\else{\scriptsize U+#1}\fi}
\fi
\newcommand{\tok}[1]{{\setlength{\fboxsep}{1.5pt}\fbox{\rule[-0.55ex]{0pt}{2.2ex}\ttfamily#1}}}
\newcommand{\marker}[1]{\textbf{\textit{#1}}}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5\baselineskip}
\setlength{\LTleft}{0pt}
\setlength{\LTpre}{0.3\baselineskip}
\setlength{\LTpost}{0pt}
\renewcommand{\arraystretch}{1.3}
\raggedright
\begin{document}
"""
_ESCAPES = {
    **{character: "\\" + character for character in "#$%&_{}"},
    # Braces keep these from forming ligatures, and a bracket or star from being read as an argument.
    **{character: "{" + character + "}" for character in "[]*"},
    **{character: character + "{}" for character in "-,!?"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "␣": r"\textvisiblespace{}",
    "▁": r"\rule[-0.3ex]{0.5em}{0.35ex}",
    "↵": r"$\hookleftarrow$",
    "⇥": r"$\rightarrow\!\!|$",
    "→": r"$\rightarrow$",
    "×": r"$\times$",
    "÷": r"$\div$",
    "−": "$-$",
    "…": r"\dots{}",
    "⟨": r"$\langle$",
    "⟩": r"$\rangle$",
}
_SECTIONS = {1: "section", 2: "subsection", 3: "subsubsection"}


def write_latex(document: Document) -> str:
    blocks = map(_block, [Heading(1, document.title), *document.blocks])
    return _PREAMBLE + "\n\n".join(blocks) + "\n\\end{document}\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"\\{_SECTIONS[block.level]}*{{{_text(block.text)}}}"
    return _line(block.line) if isinstance(block, Paragraph) else _table(block)


def _table(table: Table) -> str:
    wrapping = table.alignments.count("w")
    width = (0.96 - 0.17 * (len(table.alignments) - wrapping)) / max(1, wrapping)
    wrapped = rf">{{\raggedright\arraybackslash}}p{{{width:.2f}\linewidth}}"
    header = " & ".join(rf"\textbf{{{_text(title)}}}" for title in table.header)
    rows = (" & ".join(map(_line, row)) + r" \\" for row in table.rows)
    start = rf"\begin{{longtable}}{{{table.alignments.replace('w', wrapped)}}}"
    return "\n".join([start, header + r" \\ \hline\endhead", *rows, r"\end{longtable}"])


def _line(line: Line) -> str:
    parts = []
    for span in line:
        if isinstance(span, str):
            parts.append(_text(span).replace(",{}", ","))
        elif isinstance(span, Number):
            parts.append(rf"\textbf{{{span.text}}}")
        elif isinstance(span, Word):
            parts.append(rf"\texttt{{{_glyph(span.glyph)}}}")
        else:
            # A pair stays on one line.
            space = r"\," if len(span.glyphs) == 2 else r"\hspace{0.2em}\allowbreak"
            parts.append(space.join(rf"\tok{{{_glyph(glyph, span.marker_text)}}}" for glyph in span.glyphs))
    return "".join(parts)


def _glyph(glyph: Glyph, marker_text: str = "") -> str:
    shown = [(part[0], _text(plain([part], marker_text))) for part in glyph]
    return "".join(rf"\marker{{{text}}}" if kind == "marker" else text for kind, text in shown)


def _text(text: str) -> str:
    return "".join(_ESCAPES.get(c) or (c if c.isascii() else rf"\uchar{{{ord(c):04X}}}{{{c}}}") for c in text)
