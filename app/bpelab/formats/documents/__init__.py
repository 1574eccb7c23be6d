"""Text for slides and paper: one model of a document, written as Markdown, LaTeX or HTML."""
