"""The merge table as CSV."""

import csv
import io

from bpelab.bpe.history import Run

_HEADER = ("step", "left", "right", "token", "count", "vocab_size", "total_tokens", "chosen")


def write_csv(run: Run) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_HEADER)
    for merge in range(1, run.merges + 1):
        tokens = (_as_text(run.vocabulary.spell(token)) for token in (*run.pair(merge), run.token(merge)))
        numbers = (run.count(merge), run.vocabulary.size_at(merge), run.totals[merge])
        writer.writerow((merge, *tokens, *numbers, "yes" if run.is_choice(merge) else "no"))
    text = output.getvalue()
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    return text if text.isascii() else "\ufeff" + text


def _as_text(token: str) -> str:
    """The token, behind an apostrophe if a spreadsheet would run it as a formula. Dropping one gives the token back."""
    return "'" + token if token.lstrip().startswith(tuple("=+-@'＝＋－＠")) or token[0] in "\t\r\n" else token
