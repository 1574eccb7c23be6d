"""The one error that users are meant to see."""

from typing import Literal

ErrorCode = Literal[
    "invalid",  # The input itself is at fault, so trying again is useless.
    "too-long",  # The text to encode is past the limit, so another tokenizer is no help.
    "busy",  # It may work in a moment.
    "cancelled",
    "failed",  # A bug, or a lack of memory.
    "full",  # The server takes no more connections.
    "nothing-open",
    "missing-file",  # The engine does not hold the tokenizer file that a query names.
    "presenter-away",
]


class InputError(ValueError):
    """Input that cannot be used. The message names the cause.

    >>> import bpelab
    >>> try:
    ...     bpelab.train({"low": 5}, unit="byte", marker="end")
    ... except bpelab.InputError as error:
    ...     print(error)
    Byte-level BPE takes no marker. Use marker none, or unit char.
    """

    _code: ErrorCode = "invalid"


def coded(code: ErrorCode, message: str) -> InputError:
    """An error that the page tells apart from bad input."""
    error = InputError(message)
    error._code = code
    return error


def code_of(error: InputError) -> ErrorCode:
    return error._code


def quoted(text: str, longest: int = 40) -> str:
    """A user's text for a message: shortened, on one line, and safe to print on a terminal."""
    shown = text if len(text) <= longest else text[:longest] + "…"
    return "“" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + "”"
