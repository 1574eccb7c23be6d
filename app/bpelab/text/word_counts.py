"""Counts the pieces of a text with NumPy, so that the split pattern runs on each distinct piece only once.

A piece lies between two places where the pattern starts a word whatever comes before or after. Most pieces are
one word already. Only ASCII is trusted to show such a place; the pattern sorts out the rest.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bpelab.text.patterns import Split

Ints = NDArray[Any]
GAP_BYTE = b"\xff"
"""Separates texts that are joined as bytes. UTF-8 never uses this byte."""

# Repeats are dropped within a chunk, which fits the processor's cache, and then across a batch of chunks.
_CHUNK = 1 << 18
_BATCH = 1 << 24
_PIECES_AT_ONCE = 1 << 16
_CHUNK_END = re.compile(rb" [!-~\xc3-\xe0\xe4-\xf4]|\xff")
_KEY_BYTES = 16
_MOST_SLOT_BITS = 21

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
# Masks, by a piece's length, that fill the rest of its two 8-byte keys with 0xFF, which UTF-8 never uses.
_PADDING = np.array(
    [[2**64 - 256 ** max(0, min(8, length - skip)) for length in range(_KEY_BYTES + 1)] for skip in (0, 8)], np.uint64
)


def count_pieces(data: bytes, split: Split) -> Iterator[tuple[int, Iterator[tuple[str, int]]]]:
    """Yields batches of (bytes read so far, pieces with their counts), in text order. No piece spans a `GAP_BYTE`."""
    for offset, batch in _parts(data, _BATCH):
        starts, lengths, counts = _count_batch(batch, split)
        for first in range(0, len(starts), _PIECES_AT_ONCE):
            some = slice(first, first + _PIECES_AT_ONCE)
            bounds = zip(starts[some].tolist(), (starts[some] + lengths[some]).tolist(), strict=True)
            pieces = [batch[start:end].decode() for start, end in bounds]
            done = int(starts[some.stop]) if some.stop < len(starts) else len(batch)
            yield offset + done, zip(pieces, counts[some].tolist(), strict=True)


def _parts(data: bytes, size: int) -> Iterator[tuple[int, bytes]]:
    start = 0
    while start < len(data):
        found = _CHUNK_END.search(data, start + size)
        end = found.start() if found else len(data)
        yield start, data[start:end]
        start = end


def _count_batch(batch: bytes, split: Split) -> tuple[Ints, Ints, Ints]:
    found = []
    for offset, chunk in _parts(batch, _CHUNK):
        starts, lengths, counts = _drop_repeats(chunk, *_cut(chunk, split))
        found.append((starts + offset, lengths, counts))
    return _drop_repeats(batch, *map(np.concatenate, zip(*found, strict=True)))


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


def _drop_repeats(data: bytes, starts: Ints, lengths: Ints, counts: Ints | None = None) -> tuple[Ints, Ints, Ints]:
    """The start and length of each piece's first occurrence, with the count of them all.

    It is a hash table with no probing. A piece that is long, or that finds another in its slot, counts for itself,
    and the caller's dictionary adds those up. So a collision costs a little time and never changes a count.
    """
    eight_bytes_at: Ints = np.ndarray((len(data) + 8,), "<u8", data + GAP_BYTE * _KEY_BYTES, strides=(1,))
    head = eight_bytes_at[starts] | _PADDING[0].take(lengths, mode="clip")
    tail = eight_bytes_at[8:][starts] | _PADDING[1].take(lengths, mode="clip")
    mixed = (head ^ (tail * np.uint64(0xC2B2AE3D27D4EB4F))) * np.uint64(0x9E3779B97F4A7C15)
    bits = min(len(starts).bit_length() + 1, _MOST_SLOT_BITS)
    slots = (mixed >> np.uint64(64 - bits)).view(np.int64).astype(np.intp, copy=False)

    own = np.arange(len(starts), dtype=np.int32)
    table = np.full(1 << bits, len(starts), np.int32)
    np.minimum.at(table, slots, own)
    first = table.take(slots)
    is_repeat = (head.take(first) == head) & (tail.take(first) == tail) & (lengths < _KEY_BYTES)
    totals = np.bincount(np.where(is_repeat, first, own), counts)
    kept = np.flatnonzero(totals != 0)
    return starts[kept], lengths[kept], totals[kept].astype(np.int64)
