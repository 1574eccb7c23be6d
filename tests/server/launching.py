"""The server's command in a process that a test has prepared."""

import importlib.util
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from scripts.serving import Served

needs_gunicorn = pytest.mark.skipif(not importlib.util.find_spec("gunicorn"), reason="gunicorn: not installed")


@contextmanager
def launched(*arguments, first="", environment=None):
    """`bpelab serve`, after the statements `first` have run in its process."""
    command = [sys.executable, "-c", f"{first}\nfrom bpelab.cli import main\nmain()", "--no-browser", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | (environment or {}), **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def announced(process):
    address = re.fullmatch(r"BPE Lab is at (http://127\.0\.0\.1:(\d+)/)\n", process.stdout.readline())
    return Served(address[1], int(address[2]), process)
