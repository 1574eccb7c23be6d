"""A site's folder: index.html, .nojekyll, and files/, where each name carries a hash of the content.

The hash also tells the site's own files from any that its owner added, so no list of them is kept.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bpelab._errors import InputError, quoted

FILES = "files"
_MARK = b'<meta name="generator" content="bpelab site">'
_HASHED = re.compile(r".+\.([0-9a-f]{12})\.\w+")


def hashed_name(name: str, data: bytes) -> str:
    """The name under which a file is stored.

    >>> hashed_name("js/core/app.js", b"")
    'js-core-app.39d47abe4d46.js'
    """
    path = PurePosixPath(re.sub(r"[^\w.]+", "-", name, flags=re.ASCII))
    return f"{path.stem}.{_hash(data)}{path.suffix}"


def check_folder(folder: Path) -> None:
    """Refuses a folder unless it is new, empty or a site. Hidden entries, such as .git, do not count."""
    index, shown = folder / "index.html", quoted(str(folder), 200)
    try:
        if not folder.exists() or (index.is_file() and _MARK in index.read_bytes()):
            return
        if not folder.is_dir():
            raise InputError(f"{shown} is a file. Name a new or empty folder.")
        entries = [entry for entry in folder.iterdir() if entry.name != FILES or not entry.is_dir()]
        others = [entry for entry in (*entries, *folder.glob(f"{FILES}/*")) if not _is_own(entry)]
    except OSError as error:
        raise InputError(f"Cannot read {shown}: {error.strerror}.") from None
    if visible := sorted(entry.relative_to(folder).as_posix() for entry in others if not entry.name.startswith(".")):
        raise InputError(
            f"{shown} holds {quoted(visible[0])} and is not a site that bpelab built, so it was left alone. "
            "Name a new or empty folder."
        )


def write_site(folder: Path, index: bytes, files: dict[str, bytes]) -> None:
    """Writes a site. An older one there stays whole until the moment when index.html is replaced."""
    check_folder(folder)
    store, added = folder / FILES, []
    try:
        store.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            if not (store / name).exists():
                added.append(store / name)
            if not _is_own(store / name):
                write_whole(store / name, data)
        (folder / ".nojekyll").touch()
        write_whole(folder / "index.html", index)
    except OSError as error:
        for file in added:
            with suppress(OSError):
                file.unlink()
        raise InputError(f"Cannot write the site into {quoted(str(folder), 200)}: {error.strerror}.") from None
    for file in store.iterdir():
        with suppress(OSError):  # An old file that stays does no harm.
            if file.name not in files and _is_own(file):
                file.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file so that no reader ever sees a part of it."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _is_own(file: Path) -> bool:
    found = _HASHED.fullmatch(file.name)
    return found is not None and file.is_file() and found[1] == _hash(file.read_bytes())


def _hash(data: bytes) -> str:
    # The prefix keeps another tool's hashed names from passing for ours.
    return hashlib.sha256(b"bpelab site\n" + data).hexdigest()[:12]
