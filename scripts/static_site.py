"""Serves a folder as a plain file server does, on loopback and under a path prefix."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple


class ServedSite(NamedTuple):
    url: str
    port: int


class FileHandler(SimpleHTTPRequestHandler):
    """The handler of `python -m http.server`, quiet, with nothing outside the prefix."""

    def __init__(self, *arguments: Any, prefix: str, **keywords: Any) -> None:
        self.prefix = prefix
        super().__init__(*arguments, **keywords)

    def send_head(self) -> BinaryIO | None:
        if self.path.startswith(self.prefix):
            return super().send_head()
        self.send_error(404)
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.prefix))

    def handle(self) -> None:
        with suppress(ConnectionError):  # A page may close in mid-download.
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving_site(folder: Path, prefix: str = "", handler: type[FileHandler] = FileHandler) -> Iterator[ServedSite]:
    prefix = f"/{prefix.strip('/')}/".replace("//", "/")
    with _Server(("127.0.0.1", 0), partial(handler, prefix=prefix, directory=str(folder))) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        try:
            yield ServedSite(f"http://127.0.0.1:{server.server_port}{prefix}", server.server_port)
        finally:
            server.shutdown()
            thread.join()
