"""Compiles Python source for Pyodide, so that no visitor's browser has to.

Bytecode belongs to one version of Python, so Pyodide itself does the compiling, under Node.
"""

import io
import zipfile
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bpelab.site.cache import cached
from bpelab.site.fetching import Files, runtime_files
from bpelab.site.pins import PYODIDE
from bpelab.site.programs import node_program, run

_SCRIPT = Path(__file__).with_name("compile.mjs")


def compiled(files: Files) -> bytes:
    """An uncompressed zip archive of the files, with a .pyc in place of each .py."""
    sources = io.BytesIO()
    with zipfile.ZipFile(sources, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    inputs = [PYODIDE.sha256.encode(), _SCRIPT.read_bytes(), sources.getvalue()]
    return cached("bytecode", inputs, partial(_compile, sources.getvalue()))


def _compile(sources: bytes) -> bytes:
    command = [*node_program("node"), _SCRIPT.name]
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in {**runtime_files(), _SCRIPT.name: _SCRIPT.read_bytes(), "sources.zip": sources}.items():
            (folder / file).write_bytes(data)
        run(command, "Node could not run Pyodide, which needs Node 18 or later. It said:", folder)
        return (folder / "compiled.zip").read_bytes()
