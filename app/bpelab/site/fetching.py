"""Fetches pinned files with npm and pip, so that the user's own mirror, proxy and certificates apply."""

import hashlib
import io
import tarfile
import zipfile
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bpelab._errors import InputError
from bpelab.site.cache import cached
from bpelab.site.pins import PYODIDE, PYTHON_VERSION, Pin
from bpelab.site.programs import node_program, pip_program, run

Files = dict[str, bytes]
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def fetch(pin: Pin) -> bytes:
    return cached(pin.name, [pin.sha256.encode()], partial(_download, pin))


def runtime_files() -> Files:
    """The files of Pyodide that are needed to start it."""
    with tarfile.open(fileobj=io.BytesIO(fetch(PYODIDE))) as package:
        found = ((member.name.removeprefix("package/"), package.extractfile(member)) for member in package)
        return {name: file.read() for name, file in found if file and name in _RUNTIME}


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def _download(pin: Pin) -> bytes:
    tool, command = ("pip", _pip_download) if pin.file.endswith(".whl") else ("npm", _npm_pack)
    with TemporaryDirectory() as folder:
        run(
            command(pin, folder),
            f"{tool} could not download {pin.name} {pin.version}. The first build needs the network: "
            f"check the connection, and {tool}'s own settings for a proxy or mirror. It said:",
        )
        data = b"".join(file.read_bytes() for file in Path(folder).iterdir())
    if (found := hashlib.sha256(data).hexdigest()) != pin.sha256:
        raise InputError(
            f"The {pin.name} {pin.version} that {tool} downloaded is not the pinned file, so it was not used. "
            f"Its SHA-256 is {found}, and should be {pin.sha256}. Check {tool}'s mirror, and clear its cache."
        )
    return data


def _npm_pack(pin: Pin, folder: str) -> list[str]:
    options = ["--ignore-scripts", "--fetch-retries=0", "--loglevel=error", "--pack-destination", folder]
    return [*node_program("npm"), "pack", f"{pin.name}@{pin.version}", *options]


def _pip_download(pin: Pin, folder: str) -> list[str]:
    platform = pin.file.removesuffix(".whl").split("-")[-1].split(".")[-1]
    wheel = ["--only-binary=:all:", "--python-version", PYTHON_VERSION, "--platform", platform]
    options = ["--no-deps", "--retries=1", "--disable-pip-version-check", "--dest", folder]
    return [*pip_program(), "download", f"{pin.name}=={pin.version}", *wheel, *options]
