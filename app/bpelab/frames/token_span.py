"""The tokens of a part of the corpus, for a row of the words panel or a piece of a passage."""

import numpy as np

from bpelab.bpe.history import Run
from bpelab.explain.glyphs import owners
from bpelab.protocol.frames import TokenSpan


def token_span(run: Run, start: int, end: int, step: int) -> TokenSpan:
    """The tokens that start from `start` and before `end`, within one word."""
    first, last = _boundary_from(run, start, step), _boundary_from(run, end, step)
    if first >= last:
        return TokenSpan([], [])
    at, ids = run.listed_tokens(first, last, step)
    source = run.vocabulary.source
    if run.options.unit == "char" or source[first:last].isascii():
        return TokenSpan(at, ids)
    partial = {start: owners(source, start, end) for start, end in zip(at, [*at[1:], last], strict=True)}
    return TokenSpan(at, ids, {start: owner for start, owner in partial.items() if owner})


def _boundary_from(run: Run, position: int, step: int) -> int:
    newest, reach = run.vocabulary.base + step, 32
    if run.joined_by.item(position) >= newest:
        return position
    for offset, joined_by in enumerate(run.joined_by[position : position + reach].tolist()):
        if joined_by >= newest:
            return position + offset
    while not len(found := np.flatnonzero(run.joined_by[position : position + reach] >= newest)):
        reach *= 8
    return position + int(found[0])
