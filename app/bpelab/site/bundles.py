"""Chooses and packs the Python files that the worker loads: the standard library, the wheels and BPE Lab."""

import json
from fnmatch import fnmatchcase
from pathlib import Path

from bpelab._assets import asset_folder
from bpelab.site.bytecode import compiled
from bpelab.site.fetching import Files, fetch, unzipped
from bpelab.site.pins import WHEELS
from bpelab.site.unicode_tables import unicode_tables

# What is left out, as patterns. tests/browser/test_boot.py imports all that the engine names.
_UNUSED_STANDARD = """
    _pyrepl/* argparse.py bdb.py configparser.py doctest.py ftplib.py http/* imaplib.py mailbox.py multiprocessing/*
    optparse.py pdb.py pickletools.py plistlib.py poplib.py pydoc.py smtplib.py sqlite3/* tomllib/* trace.py
    unittest/* wsgiref/* xmlrpc/* xml/dom/* xml/sax/* logging/config.py logging/handlers.py
"""
_UNUSED_IN_WHEELS = """
    *.dist-info/* */tests/* *.pyi *.pxd *.h *.c *.a *.ini *.pc *.md */LICENSE */py.typed *-linux-gnu.so
    chardet/__main__.py chardet/cli.py chardet/models/*.yaml
    numpy/_core/*_tests.* numpy/_core/include/* numpy/_pyinstaller/* numpy/conftest.py numpy/f2py/* numpy/fft/*
    numpy/polynomial/* numpy/random/* numpy/testing/* numpy/linalg/lapack_lite.*
"""
_UNUSED_OWN = "__main__.py wsgi.py classroom/* cli/* server/* site/*"


def standard_library(original: bytes) -> bytes:
    """A zip archive, from which Python imports directly."""
    return compiled(_without(_UNUSED_STANDARD, unzipped(original)))


def wheels_bundle() -> bytes:
    files = {name: data for pin in WHEELS for name, data in unzipped(fetch(pin)).items()}
    return _bundle(unzipped(compiled(_without(_UNUSED_IN_WHEELS, files))))


def own_bundle() -> bytes:
    sources = _without(_UNUSED_OWN, _read(Path(__file__).parents[1], "*.py"))
    files = unzipped(compiled({f"bpelab/{name}": data for name, data in sources.items()}))
    for folder in ("corpora", "static", "templates"):
        files |= {f"bpelab/{folder}/{name}": data for name, data in _read(asset_folder(folder), "[!.]*").items()}
    return _bundle({**files, "bpelab/browser/unicode_tables.json": unicode_tables()})


def _bundle(files: Files) -> bytes:
    """One line of JSON with each file's name and size, then the contents. The worker has no tar or zip to call."""
    names = sorted(files)
    index = json.dumps([(name, len(files[name])) for name in names]).encode()
    return b"".join([index, b"\n", *(files[name] for name in names)])


def _read(folder: Path, pattern: str) -> Files:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob(pattern) if file.is_file()}


def _without(patterns: str, files: Files) -> Files:
    unused = patterns.split()
    return {name: data for name, data in files.items() if not any(fnmatchcase(name, pattern) for pattern in unused)}
