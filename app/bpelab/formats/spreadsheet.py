"""CSV for spreadsheet programs: the merge table, and any rows of people's text."""

import csv
import io
import re
from collections.abc import Iterable

from bpelab.bpe.history import Run

_HEADER = ("step", "left", "right", "token", "count", "vocab_size", "total_tokens", "chosen")
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r\n]")
_NEGATIVE = re.compile(r"-[0-9]+(?:[.,][0-9]+)?")


def write_csv(run: Run) -> str:
    rows: list[Iterable[object]] = [_HEADER]
    for merge in range(1, run.merges + 1):
        tokens = (_as_token(run.vocabulary.spell(token)) for token in (*run.pair(merge), run.token(merge)))
        numbers = (run.count(merge), run.vocabulary.size_at(merge), run.totals[merge])
        rows.append((merge, *tokens, *numbers, "yes" if run.is_choice(merge) else "no"))
    return write_rows(rows)


def write_rows(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """CSV in which whatever a spreadsheet would run as a formula is behind an apostrophe."""
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(map(_as_text, map(str, row)) for row in rows)
    text = output.getvalue()
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    return text if text.isascii() else "\ufeff" + text


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that `write_rows` may have put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _as_text(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell) else cell


def _as_token(token: str) -> str:
    """A token's own apostrophe gets another, so that dropping one always gives the token back."""
    return "'" + token if _FORMULA.match(token) or token.lstrip().startswith("'") else token
