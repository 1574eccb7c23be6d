"""The tie rules. Each is a sort key over pairs: among equal counts, the smallest key wins."""

from collections.abc import Callable
from functools import cache, cmp_to_key
from typing import Any

from bpelab.bpe.options import Ties
from bpelab.bpe.vocabulary import Vocabulary

TieKey = Callable[[int, int], tuple[Any, ...]]
"""A sort key for (left, right). Callers append the pair's first position, so equal keys fall back to `first`."""

_HEAD = 48
_REVERSED = {byte: 255 - byte for byte in range(256)}
_AFTER_EVERY_BYTE = chr(256)


def tie_key(rule: Ties, vocabulary: Vocabulary) -> TieKey:
    match rule:
        case "first":
            return lambda left, right: ()
        case "lowest-id":
            return lambda left, right: (left, right)
        case "shortest":
            return lambda left, right: _shortest_key(vocabulary, left, right)
        case "smallest" | "largest":
            order = _spelling_order(vocabulary, descending=rule == "largest")
            return lambda left, right: order(left) + order(right)


def _shortest_key(vocabulary: Vocabulary, left: int, right: int) -> tuple[int, bytes]:
    joined = vocabulary.raw(left) + vocabulary.raw(right)
    return len(joined if vocabulary.options.unit == "byte" else joined.decode()), joined


def _spelling_order(vocabulary: Vocabulary, descending: bool) -> Callable[[int], tuple[Any, ...]]:
    """A key of bounded size for each token: its first bytes, and the rest compared only when those are equal."""

    def compare(one: int, other: int) -> int:
        a, b = vocabulary.raw(one), vocabulary.raw(other)
        return (a < b) - (a > b) if descending else (a > b) - (a < b)

    whole = cmp_to_key(compare)

    @cache
    def order(token: int) -> tuple[Any, ...]:
        start, size = vocabulary.starts[token], vocabulary.sizes[token]
        head = vocabulary.source[start : start + min(size, _HEAD)].decode("latin-1")
        if descending:
            head = head.translate(_REVERSED) + _AFTER_EVERY_BYTE
        return head, whole(token) if size >= _HEAD else None

    return order
