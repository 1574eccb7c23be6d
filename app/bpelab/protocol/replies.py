"""What a session sends besides summaries and frames."""

from collections.abc import Callable

import msgspec

Send = Callable[[msgspec.Struct], None]


class Failure(msgspec.Struct, tag="error"):
    about: str
    """The kind of message that failed, which tells the page where to show this."""
    seq: int
    message: str


class Progress(msgspec.Struct, tag="progress"):
    stage: str
    done: int
    total: int


class Answer(msgspec.Struct, tag="answer"):
    seq: int
    value: object


class File(msgspec.Struct, tag="file"):
    """The answer to a query for a download or, with `seq` 0, a corpus for the browser to keep under `name`."""

    seq: int
    name: str
    data: bytes
    notice: str = ""
