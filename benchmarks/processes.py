"""Measures whole processes. It needs a POSIX system."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

BPELAB: Command = (sys.executable, "-m", "bpelab")
_MAXRSS_PER_MB = 1 << 20 if sys.platform == "darwin" else 1 << 10


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Peak resident memory. Linux starts it at the caller's own peak, so keep the caller small."""
    output: str


def measure(command: Command) -> Measured:
    # An installed package has its bytecode, so a checkout may keep its own.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command[0]} ended with status {process.returncode}:\n{errors.read().decode()}")
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Measured(seconds, cpu_seconds, usage.ru_maxrss / _MAXRSS_PER_MB, output.read().decode())


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """In Markdown, each row as soon as it is known."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
