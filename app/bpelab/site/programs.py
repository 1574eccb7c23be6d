"""Runs the programs that a build needs: npm, Node and pip."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bpelab._errors import InputError


def node_program(name: str) -> list[str]:
    """The command for `node` or `npm`."""
    if not (path := shutil.which(name)):
        raise InputError(
            f"Building a site needs Node 18 or later with npm, and {name} was not found. "
            "Install it from https://nodejs.org/ and try again."
        )
    return [path]


def pip_program() -> list[str]:
    if not find_spec("pip"):
        raise InputError(
            f"Building a site needs pip, which this Python lacks. Run “{sys.executable} -m ensurepip”, "
            "or with uv add “--with pip”."
        )
    return [sys.executable, "-m", "pip"]


def run(command: list[str], failure: str, folder: Path | None = None) -> None:
    """Runs a command. If it fails, the error is `failure` and the end of what the command said."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = [f"  {line[:300]}" for line in (done.stderr or done.stdout).splitlines() if line.strip()]
        raise InputError("\n".join([failure, *said[-12:]]))
