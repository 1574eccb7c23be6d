"""Finds the pair that a person means by a spelling."""

from collections.abc import Iterable

from bpelab.bpe.setup import Pair
from bpelab.bpe.vocabulary import BYTE_ALPHABET, Vocabulary

Spelled = str | bytes
"""Text as a person writes a token, or its exact bytes."""

_BYTES = {character: byte for byte, character in enumerate(BYTE_ALPHABET)}


def readings(spelled: Spelled, vocabulary: Vocabulary) -> set[bytes]:
    """The raw spellings that `spelled` may stand for. `Ġ` and `␣` also mean a space."""
    if isinstance(spelled, bytes):
        return {spelled}
    spaced = spelled.replace("Ġ", " ").replace("␣", " ")
    found = {text.encode(errors="replace") for text in (spelled, spaced)}
    if vocabulary.options.unit == "byte":
        printable = spaced.replace(" ", "Ġ")
        if all(character in _BYTES for character in printable):
            found.add(bytes(_BYTES[character] for character in printable))
    return found


def tokens_spelled(spelled: Spelled, vocabulary: Vocabulary) -> set[int]:
    wanted = readings(spelled, vocabulary)
    sizes = {len(raw) for raw in wanted}
    return {token for token, size in enumerate(vocabulary.sizes) if size in sizes and vocabulary.raw(token) in wanted}


def pick_pair(fitting: Iterable[Pair], winner: Pair | None, vocabulary: Vocabulary) -> Pair | None:
    """Chooses among pairs that are spelled alike: the step's winner if it is one, else one that holds the marker."""

    def preference(pair: Pair) -> tuple[bool, bool, Pair]:
        return pair != winner, not any(vocabulary.marked[token] for token in pair), pair

    return min(fitting, key=preference, default=None)
