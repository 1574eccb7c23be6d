"""All distinct words as one flat array of base symbols."""

from dataclasses import dataclass

import numpy as np

from bpelab._limits import Limits
from bpelab.bpe.options import Options
from bpelab.bpe.vocabulary import Vocabulary
from bpelab.text.word_counts import GAP_BYTE, Ints

GAP = -1
"""The symbol before, between and after the words. No pair spans it."""

# Lone surrogates, which no corpus holds, stand in for the gap and the marker while the array is built.
_GAP_CODE, _MARKER_CODE = 0xD800, 0xD801
_FUSED = 0x110000


@dataclass(frozen=True)
class Layout:
    """The distinct words end to end in one array, with gaps between. A position is an index into `symbols`."""

    symbols: Ints
    starts: Ints
    """The position of each word's first symbol, and one more entry past the last gap."""
    counts: Ints
    source_starts: Ints
    """As `starts`, in the vocabulary's source."""
    total: int
    """Base symbols, weighted by word frequency."""

    def span(self, word: int) -> tuple[int, int]:
        return int(self.starts[word]), int(self.starts[word + 1]) - 1

    def words_at(self, positions: Ints) -> Ints:
        return self.starts.searchsorted(positions, side="right") - 1


def lay_out(words: dict[str, int], options: Options, limits: Limits) -> tuple[Layout, Vocabulary, Ints]:
    """The flat array, the base vocabulary, and each position's offset in the vocabulary's source."""
    markers = len(words) if options.marker in ("start", "end") else 0
    limits.check_symbols(sum(map(len, words)) + markers)
    before, after = map(str.encode, _around(options, options.marker_text))
    source = GAP_BYTE + before + (after + GAP_BYTE + before).join(map(str.encode, words)) + after + GAP_BYTE
    source_bytes = np.frombuffer(source, np.uint8)
    if options.unit == "byte":
        limits.check_symbols(len(source) - len(words) - 1)
        symbols, vocabulary, offsets = _byte_symbols(source, options)
    else:
        symbols, vocabulary, offsets = _char_symbols(words, source, options)

    starts = np.flatnonzero(symbols == GAP) + 1
    total = sum(map(int.__mul__, words.values(), (np.diff(starts) - 1).tolist()))
    # The largest counts times the most symbols pass 64 bits, where NumPy would wrap around in silence.
    counts = np.array(list(words.values()), np.int64 if total < 2**63 else object)
    source_starts = np.flatnonzero(source_bytes == GAP_BYTE[0]) + 1
    return Layout(symbols, starts, counts, source_starts, total), vocabulary, offsets


def _around(options: Options, marker: str) -> tuple[str, str]:
    return (marker, "") if options.marker == "start" else ("", marker)


def _byte_symbols(source: bytes, options: Options) -> tuple[Ints, Vocabulary, Ints]:
    symbols = np.frombuffer(source, np.uint8).astype(np.int32)
    symbols[symbols == GAP_BYTE[0]] = GAP
    # Bytes that never occur are spelled from a table after the corpus, each alone between gaps.
    source += b"".join(bytes([byte]) + GAP_BYTE for byte in range(256))
    starts = [source.index(byte) for byte in range(256)]
    vocabulary = Vocabulary(options, source, starts, [1] * 256, [False] * 256, base=256)
    return symbols, vocabulary, np.arange(len(symbols), dtype=np.int32)


def _char_symbols(words: dict[str, int], source: bytes, options: Options) -> tuple[Ints, Vocabulary, Ints]:
    gap = chr(_GAP_CODE)
    before, after = _around(options, chr(_MARKER_CODE) if options.marker in ("start", "end") else "")
    joined = gap + before + f"{after}{gap}{before}".join(words) + after + gap
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.int32).copy()
    if options.marker == "fused":
        codes[np.flatnonzero(codes == _GAP_CODE)[1:] - 1] += _FUSED

    distinct, firsts, indexes = _distinct_codes(codes)
    found = [
        (_spell_code(code, options.marker_text), first, index, code == _MARKER_CODE or code >= _FUSED)
        for index, (code, first) in enumerate(zip(distinct.tolist(), firsts.tolist(), strict=True))
    ]
    widths = np.array([len(spelling) for spelling, *_ in found], np.int32)[indexes]
    offsets = np.cumsum(widths, dtype=np.int32) - widths

    # The gap's byte sorts last. The marker and a typed character that is spelled alike go by first appearance.
    base = sorted(found)[:-1]
    ids = np.full(len(found), GAP, np.int32)
    ids[[index for _, _, index, _ in base]] = np.arange(len(base))
    vocabulary = Vocabulary(
        options,
        source,
        starts=offsets[[first for _, first, _, _ in base]].tolist(),
        sizes=[len(spelling) for spelling, *_ in base],
        marked=[marked for *_, marked in base],
        base=len(base),
    )
    return ids[indexes], vocabulary, offsets


def _distinct_codes(codes: Ints) -> tuple[Ints, Ints, Ints]:
    """`np.unique` with first indexes and the inverse, but without the slow stable sort that NumPy would use."""
    distinct = np.sort(codes)
    distinct = distinct[np.diff(distinct, prepend=-1) != 0]
    indexes = distinct.searchsorted(codes)
    firsts = np.full(len(distinct), len(codes))
    np.minimum.at(firsts, indexes, np.arange(len(codes)))
    return distinct, firsts, indexes


def _spell_code(code: int, marker_text: str) -> bytes:
    if code == _GAP_CODE:
        return GAP_BYTE
    if code == _MARKER_CODE:
        return marker_text.encode()
    return (chr(code - _FUSED) + marker_text if code >= _FUSED else chr(code)).encode()
