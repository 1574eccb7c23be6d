"""The one error that users are meant to see."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause.

    >>> import bpelab
    >>> try:
    ...     bpelab.train({"low": 5}, unit="byte", marker="end")
    ... except bpelab.InputError as error:
    ...     print(error)
    Byte-level BPE takes no marker. Use marker none, or unit char.
    """


def quoted(text: str, longest: int = 40) -> str:
    """A user's text for a message: shortened, on one line, and safe to print on a terminal."""
    shown = text if len(text) <= longest else text[:longest] + "…"
    return "“" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + "”"
