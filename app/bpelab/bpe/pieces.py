"""Counts the pieces of a text with NumPy, so that the split pattern runs on each distinct piece only once.

A piece lies between two places where the pattern starts a word whatever comes before or after. Most pieces are
one word already. Only ASCII is trusted to show such a place; the pattern sorts out the rest.
"""

import re
from collections.abc import Iterator

import numpy as np

from bpelab.bpe.layout import GAP_BYTE, Ints
from bpelab.bpe.options import Split

_CHUNK = 1 << 21
_CHUNK_END = re.compile(rb" [!-~\xc3-\xe0\xe4-\xf4]|\xff")
_KEY_BYTES = 16
_SLOT_BITS = 18

_LETTER, _DIGIT, _SIGN, _SPACE, _BLANK, _WIDE, _UNSURE, _GAP = range(8)
_MEMBERS = {
    _LETTER: rb"[A-Za-z]",
    _DIGIT: rb"[0-9]",
    _SPACE: rb" ",
    _BLANK: rb"[\t-\r]",
    _SIGN: rb"[!-~]",
    _WIDE: rb"[\xc3-\xe0\xe4-\xf4]",  # The first byte of a character that cannot be white space.
    _GAP: rb"\xff",
}
_CLASSES = bytes(
    next((kind for kind, members in _MEMBERS.items() if re.match(members, bytes([byte]))), _UNSURE)
    for byte in range(256)
)
# By a piece's length, what to set in the eight bytes at its start, and in the eight after. UTF-8 has no 0xFF.
_PADDING = np.array(
    [[2**64 - 256 ** max(0, min(8, length - skip)) for length in range(_KEY_BYTES + 1)] for skip in (0, 8)], np.uint64
)


def count_pieces(data: bytes, split: Split) -> Iterator[tuple[int, Iterator[tuple[str, int]]]]:
    """For each chunk, where it ends and its pieces with their counts, in order. No piece spans a `GAP_BYTE`."""
    start = 0
    while start < len(data):
        found = _CHUNK_END.search(data, start + _CHUNK)
        end = found.start() if found else len(data)
        yield end, _count_chunk(data[start:end], split)
        start = end


def _count_chunk(chunk: bytes, split: Split) -> Iterator[tuple[str, int]]:
    starts, lengths = _cut(chunk, split)
    counts = _count_first_occurrences(chunk, starts, lengths)
    firsts = np.flatnonzero(counts)
    starts = starts[firsts]
    bounds = zip(starts.tolist(), (starts + lengths[firsts]).tolist(), strict=True)
    return zip([chunk[start:end].decode() for start, end in bounds], counts[firsts].tolist(), strict=True)


def _cut(chunk: bytes, split: Split) -> tuple[Ints, Ints]:
    kinds = np.frombuffer(chunk.translate(_CLASSES), np.uint8)
    dropped = kinds == _GAP
    if split == "whitespace":
        dropped |= (kinds == _SPACE) | (kinds == _BLANK)
    cuts = np.ones(len(chunk) + 1, bool)
    cuts[1:-1] = dropped[:-1] != dropped[1:]
    if split != "whitespace":
        before, after = kinds[:-1], kinds[1:]
        # A run of letters or of digits ends a word, and a space before something visible starts one.
        cuts[1:-1] |= (before <= _DIGIT) & (after != before) & (after <= _BLANK)
        cuts[:-2] |= (before == _SPACE) & ((after <= _SIGN) | (after == _WIDE))
    bounds = np.flatnonzero(cuts)
    starts, lengths = bounds[:-1], np.diff(bounds)
    kept = ~dropped[starts]
    return (starts, lengths) if kept.all() else (starts[kept], lengths[kept])


def _count_first_occurrences(chunk: bytes, starts: Ints, lengths: Ints) -> Ints:
    """Each piece's count at its first occurrence, and 0 at the others.

    It is a hash table with no probing. A piece that is long, or that finds another in its slot, counts for itself,
    and the caller's dictionary adds those up. So a collision costs a little time and never changes a count.
    """
    padded = chunk + GAP_BYTE * _KEY_BYTES
    eight_bytes_at: Ints = np.ndarray((len(chunk) + 8,), "<u8", padded, strides=(1,))
    short = np.minimum(lengths, _KEY_BYTES)
    head = eight_bytes_at[starts] | _PADDING[0][short]
    tail = eight_bytes_at[8:][starts] | _PADDING[1][short]
    mixed = (head ^ (tail * np.uint64(0xC2B2AE3D27D4EB4F))) * np.uint64(0x9E3779B97F4A7C15)
    slots = (mixed >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

    own = np.arange(len(starts))
    table = np.full(1 << _SLOT_BITS, len(starts))
    np.minimum.at(table, slots, own)
    first = table[slots]
    is_repeat = (head[first] == head) & (tail[first] == tail) & (lengths < _KEY_BYTES)
    return np.bincount(np.where(is_repeat, first, own), minlength=len(starts))
