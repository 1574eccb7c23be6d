"""Reading and writing the files that a command or a call names. The server never uses this."""

import sys
from pathlib import Path

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS


def read_file(name: str, what: str) -> bytes:
    """The bytes of a file, or of standard input if `name` is `-`. `what` names it in an error about its size."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(LOCAL_LIMITS.file_bytes + 1)
        else:
            LOCAL_LIMITS.check_file(Path(name).stat().st_size, what)
            with Path(name).open("rb") as file:
                data = file.read(LOCAL_LIMITS.file_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(name, 200)}: {error.strerror}.") from None
    LOCAL_LIMITS.check_file(len(data), what)
    return data


def is_file(name: str) -> bool:
    """Whether `name` can be read as a file. A pipe can, and so can `-` for standard input."""
    try:
        return name == "-" or (Path(name).exists() and not Path(name).is_dir())
    except OSError:
        return False


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {quoted(str(path), 200)}: {error.strerror}.") from None


def refuse_to_overwrite(output: Path | None, source: str) -> None:
    if output and output.exists() and source != "-" and is_file(source) and output.samefile(source):
        raise InputError(f"Writing to {quoted(str(output), 200)} would overwrite the input. Name another file.")
