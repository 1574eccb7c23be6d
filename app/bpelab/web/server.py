"""Starts the built-in server: threaded Werkzeug, which is pure Python and so suits any laptop."""

import gc
import logging
import signal
import socket
import threading
import webbrowser
from contextlib import suppress

import click
from werkzeug.serving import WSGIRequestHandler, make_server

from bpelab._errors import InputError, quoted
from bpelab.session.network import is_loopback, lan_hosts
from bpelab.session.services import Services
from bpelab.web.app import create_app
from bpelab.web.process import prepare_process

DEFAULT_PORT = 8000
_WARM_UP_SECONDS = 1.0
_BACKLOG = 1024


class _Handler(WSGIRequestHandler):
    timeout = 30  # A connection that never sends its request must not keep a thread for good.

    def log_error(self, format: str, *args: object) -> None:
        """Browsers open spare connections, and their timing out is no news."""


def run_server(host: str, port: int | None, *, open_browser: bool, classroom: bool = False) -> None:
    prepare_process()
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    app = create_app(loopback_only=is_loopback(host), classroom=classroom)
    services: Services = app.extensions["bpelab"]
    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        server = make_server(host, port, app, threaded=True, request_handler=_Handler, fd=listener.fileno())
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
    on_network = [f"http://{found}:{port}/" for found in lan_hosts()] if classroom and shown != host else []
    services.lan_address = next(iter(on_network), "")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            click.echo(f"BPE Lab is at {address}")
            if on_network:
                click.echo(f"The class reaches it at {' or '.join(on_network)}")
            click.echo("Press Ctrl-C to stop it.")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            # The spare worker would compete with the first page for the processor.
            warming = threading.Timer(_WARM_UP_SECONDS, services.workers.warm_up)
            warming.daemon = True
            warming.start()
            gc.freeze()  # What is loaded by now lives on, and every full collection would pause all sockets over it.
            server.serve_forever()
    finally:
        services.close()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError, UnicodeError, TypeError):
            return socket.create_server((host, DEFAULT_PORT), family=family, backlog=_BACKLOG)
    try:
        return socket.create_server((host, port or 0), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        where = quoted(host) + (f", port {port}" if port else "")
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {where}: {reason}.") from None
