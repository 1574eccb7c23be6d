"""The user's cache of downloads and of slow results, which makes a second build quick and offline."""

import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

from bpelab._errors import InputError, quoted
from bpelab.site.folder import write_whole


def cache_folder() -> Path:
    return Path(os.environ.get("BPELAB_CACHE") or user_cache_path("bpelab", appauthor=False))


def cached(kind: str, inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """The result of `make`, which must follow from `inputs` alone. A damaged entry is made again."""
    key = hashlib.sha256(b"".join(map(_digest, inputs))).hexdigest()[:32]
    entry = cache_folder() / f"{kind}-{key}"
    try:
        stored = entry.read_bytes() if entry.exists() else b""
        if stored[:32] == _digest(stored[32:]):
            return stored[32:]
        entry.parent.mkdir(parents=True, exist_ok=True)
        made = make()
        write_whole(entry, _digest(made) + made)
    except OSError as error:
        raise InputError(
            f"Cannot write {quoted(str(error.filename or entry), 200)}: {error.strerror}. "
            "BPELAB_CACHE can name another folder for the cache."
        ) from None
    return made


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
