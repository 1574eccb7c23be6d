"""Runs the real server in a process of its own."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple


class Served(NamedTuple):
    url: str
    port: int
    process: "subprocess.Popen[str]"

    @property
    def socket_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/socket"


@contextmanager
def serving(*arguments: str, port: int = 0, environment: Mapping[str, str] | None = None) -> Iterator[Served]:
    command = [sys.executable, "-m", "bpelab", "serve", "--no-browser", "--port", str(port), *arguments]
    variables = {**os.environ, **(environment or {})}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=variables) as process:
        try:
            assert process.stdout
            address = re.search(r"http://\S+:(\d+)/", process.stdout.readline())
            if not address:
                raise RuntimeError("The server did not start.")
            # The address is printed first, and a request waits until the server has loaded.
            with closing(HTTPConnection("127.0.0.1", int(address[1]), timeout=60)) as probe:
                probe.request("GET", "/healthz")
                probe.getresponse().read()
            yield Served(address[0], int(address[1]), process)
        finally:
            process.terminate()
