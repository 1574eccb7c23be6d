"""Runs the documented deployment on loopback: the shipped nginx configuration in front of two gunicorn replicas."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from scripts.serving import Served

PATIENCE = 60
ARGUMENTS = (
    "bpelab.wsgi:app --worker-class gthread --workers 1 --threads 1000 --worker-connections 2000 "
    "--graceful-timeout 2 --no-control-socket"
)
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_SHIPPED = Path(__file__).parents[1] / "deploy" / "nginx.conf"


class Deployment:
    """It lasts until `stack` is closed. `trust` accepts its certificate."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._stack = stack
        self.port, *ports = free_ports(3)
        self.replicas: dict[int, subprocess.Popen[str]] = {}
        for port in ports:
            self.start(port)
        _write_configuration(folder, self.port, ports)
        self.trust = ssl.create_default_context(cafile=folder / "site.pem")
        command = [NGINX or "nginx", "-p", str(folder), "-e", "stderr", "-c", "nginx.conf"]
        self.nginx = stack.enter_context(subprocess.Popen(command, text=True))
        stack.callback(self.nginx.terminate)
        _wait_until(lambda: socket.create_connection(("127.0.0.1", self.port)).close(), self.nginx)

    def start(self, port: int) -> None:
        self.replicas[port] = self._stack.enter_context(replica(port)).process


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def replica(port: int) -> Iterator[Served]:
    command = [sys.executable, "-m", "gunicorn", *ARGUMENTS.split(), "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, start_new_session=True, text=True) as process:
        try:
            _wait_until(lambda: _ask_health(port), process)
            yield Served(f"http://127.0.0.1:{port}/", port, process)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def _wait_until(succeeds: Callable[[], None], process: "subprocess.Popen[str]") -> None:
    end = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < end:
        with suppress(OSError):
            return succeeds()
        time.sleep(0.05)
    raise RuntimeError(f"{process.args!r} did not start.")


def _ask_health(port: int) -> None:
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/healthz")
        if connection.getresponse().read() != b"ok\n":
            raise ConnectionError


def _write_configuration(folder: Path, port: int, replica_ports: list[int]) -> None:
    site = _SHIPPED.read_text(encoding="utf-8")
    for shipped, ours in {
        "127.0.0.1:8001": f"127.0.0.1:{replica_ports[0]}",
        "127.0.0.1:8002": f"127.0.0.1:{replica_ports[1]}",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/ssl/certs/bpe.example.edu.pem": f"{folder}/site.pem",
        "/etc/ssl/private/bpe.example.edu.key": f"{folder}/site.key",
        "bpe.example.edu": "127.0.0.1",
    }.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{ worker_connections 2048; }}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site}}}")
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=127.0.0.1 "
        "-addext subjectAltName=IP:127.0.0.1 -keyout site.key -out site.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
