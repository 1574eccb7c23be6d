"""The application under gunicorn, started as a department would start it."""

import importlib.util
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest

from scripts.serving import Served

PATIENCE = 60
ARGUMENTS = (
    "bpelab.wsgi:app --worker-class gthread --workers 1 --threads 1000 --worker-connections 2000 "
    "--graceful-timeout 2 --no-control-socket"
)
needs_gunicorn = pytest.mark.skipif(not importlib.util.find_spec("gunicorn"), reason="gunicorn: not installed")


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def wait_until(condition, process):
    """Until the process is up, asking it anything fails."""
    end = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < end:
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args} did not start.")


def _is_healthy(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().read() == b"ok\n"
    finally:
        connection.close()


@contextmanager
def replica(port):
    command = [sys.executable, "-m", "gunicorn", *ARGUMENTS.split(), "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, start_new_session=True) as process:
        try:
            wait_until(lambda: _is_healthy(port), process)
            yield Served(f"http://127.0.0.1:{port}/", port, process)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
