"""Text for slides and paper: one model of a paper, written as Markdown, LaTeX or HTML."""
